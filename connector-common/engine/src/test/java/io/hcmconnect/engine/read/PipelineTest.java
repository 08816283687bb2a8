package io.hcmconnect.engine.read;

import static io.hcmconnect.engine.read.MemorySource.lines;
import static io.hcmconnect.engine.read.MemorySource.many;
import static io.hcmconnect.engine.read.MemorySource.open;
import static io.hcmconnect.spi.query.Filter.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.engine.filter.FilterParser;
import io.hcmconnect.engine.picklist.PickListCache;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.picklist.PickListBinding;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickListOption;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.Sort;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class PipelineTest {
    private static final ObjectType PERSON = MemorySource.type(
                    "Person",
                    List.of("id"),
                    open("id", Scalar.TEXT),
                    open("pay", Scalar.DECIMAL).withOperators(Set.of(Operator.EQ, Operator.LT)),
                    open("hired", Scalar.DATE),
                    open("country", Scalar.TEXT).withPickList(new PickListBinding("country", PickListForm.ID)),
                    open("city", Scalar.TEXT).withPickList(new PickListBinding("city", PickListForm.LABEL)),
                    Field.of("photo", Scalar.BINARY, Field.Trait.SELECTABLE),
                    Field.of("password", Scalar.TEXT),
                    many("emails", open("type", Scalar.TEXT), open("primary", Scalar.BOOLEAN), open("to", Scalar.TEXT)))
            .toBuilder()
            .shortNames(Map.of("workEmail", "emails[type='work']/to"))
            .build();
    private static final List<PickListOption> OPTIONS = List.of(
            option("country", "1", "USA", "United States", null),
            option("country", "2", "GBR", "United Kingdom", null),
            option("city", "11", "BHM", "Birmingham", "1"),
            option("city", "12", "BHX", "Birmingham", "2"));

    private final MemorySource people = new MemorySource(
            PERSON,
            List.of(
                    "{'id':'007','pay':12.50,'country':'1','city':'Birmingham','emails':[{'type':'home','primary':true,"
                            + "'to':'h@x'},{'type':'work','primary':false,'to':'w@x'}]}",
                    "{'id':'008','pay':0.0000001,'country':'2','city':'Birmingham','emails':[{'type':'home','to':'i@x'}]}",
                    "{'id':'009','pay':null,'country':'99'}"),
            1000,
            10_000);
    private final List<String> loads = new CopyOnWriteArrayList<>();
    private final Pipeline pipeline =
            new Pipeline(name -> people, new PickListCache(this::load, "en_US", Clock.systemUTC()));

    private static PickListOption option(String list, String id, String code, String label, String parent) {
        return new PickListOption(
                list, id, Optional.of(code), Map.of("en_US", label), true, Optional.ofNullable(parent));
    }

    private List<PickListOption> load(String list) {
        loads.add(list);
        return OPTIONS.stream().filter(option -> option.listId().equals(list)).toList();
    }

    private static Query select(String fields) {
        return Query.of("Person").withSelect(List.of(fields));
    }

    @Test
    void reportsEveryMistakeAtOnceAndSendsNothing() {
        Query query = select("idd, password, workMail, emails[typ='x']/to, emails[primary=maybe]/to")
                .withFilter(Filter.allOf(List.of(
                        field("pay").gt(1),
                        field("hired").eq("03/04/2026"),
                        field("photo").isNull(),
                        field("contry").eq("1"))))
                .withOrderBy(List.of(Sort.asc("photo")))
                .withOption("asOf", "x")
                .withPageSize(0);

        assertThatThrownBy(() -> pipeline.read(query))
                .hasMessageContainingAll(
                        "12 mistakes",
                        "no field 'idd'. Did you mean 'id'?",
                        "'password' is not selectable",
                        "Did you mean 'workEmail'?",
                        "emails has no field 'typ'. Did you mean 'type'?",
                        "'primary' needs true or false",
                        "'pay' does not allow the operator '>'. Allowed: =, <.",
                        "'hired' needs a date such as 2026-03-01, not '03/04/2026'",
                        "'photo' is not filterable. Filterable: id, pay",
                        "Did you mean 'country'?",
                        "'photo' is not sortable",
                        "Unknown option 'asOf'",
                        "page size")
                .extracting("kind")
                .isEqualTo(ConnectorException.Kind.INVALID);
        assertThat(people.requests).isEmpty();
    }

    @Test
    void aLiteralTakesItsFieldsType() {
        pipeline.read(Query.of("Person")
                        .withFilter(FilterParser.parse(
                                "id = 007 and pay = 012.50 and hired = '2026-03-01'", Map.of(), Clock.systemUTC())))
                .toList();

        assertThat(people.requests)
                .containsExactly(field("id")
                        .eq("007")
                        .and(field("pay").eq(new BigDecimal("12.50")))
                        .and(field("hired").eq(LocalDate.of(2026, 3, 1))));
    }

    @Test
    void plainPathsKeepTheNestingAndNumbersTheirDigits() {
        assertThat(lines(pipeline.read(select("pay, emails[primary=true]/to, emails[type=work]/type"))))
                .containsExactly(
                        "{'pay':12.50,'emails':[{'to':'h@x'},{'type':'work'}]}",
                        "{'pay':0.0000001,'emails':[]}",
                        "{'pay':null}");
    }

    @Test
    void aRenamedPathIsAnArrayUnlessItChoosesOneMember() {
        Query query = select("workEmail, emails/to as all, emails[to]/type as types");

        assertThat(lines(pipeline.read(query)))
                .containsExactly(
                        "{'workEmail':'w@x','all':['h@x','w@x'],'types':['home','work']}",
                        "{'all':['i@x'],'types':'home'}",
                        "{'all':[]}");
        assertThat(pipeline.shape(query).fields()).extracting(Field::repeated).containsExactly(false, true, false);
    }

    @Test
    void choosesTheLastOfTheMembersThatMatch() {
        assertThat(lines(pipeline.read(select("emails[last()]/to as a, emails[type=home][last()]/to as b")
                        .withLimit(1))))
                .containsExactly("{'a':'w@x','b':'h@x'}");
    }

    @Test
    void twoFieldsCannotShareAName() {
        assertThatThrownBy(() -> pipeline.read(select("id, pay as id"))).hasMessageContaining("named 'id'");
    }

    @Test
    void saysWhenASelectedFieldNeverCameBack() {
        assertThat(lines(pipeline.read(select("id, hired"))))
                .hasSize(4)
                .last()
                .asString()
                .contains("'hired' never came back");
    }

    @Test
    void translatesPickListsAndRejectsOnlyTheRecordWithAnUnknownValue() {
        assertThat(lines(pipeline.read(select("country, city").withPickLists(PickListForm.CODE))))
                .containsExactly(
                        "{'country':'USA','city':'BHM'}",
                        "{'country':'GBR','city':'BHX'}",
                        "009: country: The option ID '99' is not in the pick list country.");
        assertThat(loads).containsExactlyInAnyOrder("country", "city");
    }

    @Test
    void anAmbiguousLabelIsNeverGuessed() {
        assertThat(lines(pipeline.read(
                        select("city").withPickLists(PickListForm.CODE).withLimit(1))))
                .containsExactly(
                        "007: city: The en_US label 'Birmingham' is ambiguous in the pick list city. It fits the option IDs 11, 12.");
    }

    @Test
    void aRawValueThatIsInNoPickListIsAMistake() {
        assertThatThrownBy(() ->
                        pipeline.read(select("id").withFilter(field("country").ne("United Kingdom"))))
                .hasMessageContainingAll(
                        "'country': The option ID 'United Kingdom' is not in the pick list country.",
                        "It is the en_US label of '2'. Write that, or set picklists to label.");
        assertThatThrownBy(() ->
                        pipeline.read(select("id").withFilter(field("country").in("1", "7"))))
                .hasMessageContaining("'7' is not in");
    }

    @Test
    void aRetiredOptionIsStillAValueAndAnUnreadableListRefusesNone() {
        PickListOption retired =
                new PickListOption("country", "99", Optional.empty(), Map.of(), false, Optional.empty());
        PickListCache.Loader forbidden = list -> {
            throw new ConnectorException(ConnectorException.Kind.PERMISSION, "No.");
        };

        for (PickListCache.Loader loader : List.of(list -> List.of(retired), list -> List.of(), forbidden)) {
            Pipeline reads = new Pipeline(name -> people, new PickListCache(loader, "en_US", Clock.systemUTC()));
            assertThat(lines(reads.read(select("id").withFilter(field("country").eq("99")))))
                    .containsExactly("{'id':'009'}");
        }
    }

    @Test
    void aFilterSpeaksTheSameFormAsTheResult() {
        Query query = select("id").withPickLists(PickListForm.LABEL);

        assertThat(lines(pipeline.read(query.withFilter(field("country").eq("United Kingdom")))))
                .containsExactly("{'id':'008'}");
        assertThatThrownBy(() -> pipeline.read(query.withFilter(field("country").eq("United Kingdon"))))
                .hasMessageContaining("Did you mean 'United Kingdom'?");
    }
}
