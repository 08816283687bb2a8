package io.hcmconnect.successfactors.sfapi;

import static io.hcmconnect.spi.query.Filter.field;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.picklist.PickListBinding;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.query.Join;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.Sort;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.successfactors.testing.Logged;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EntityQueryTest extends AgainstTenant {
    private static final String SPECIMEN = "sfapi:Specimen";

    @Test
    void listsAndDescribesObjects() {
        Browser browser = reads.connection.browser();
        assertThat(browser.objects())
                .extracting(ObjectSummary::name)
                .contains("sfapi:User", "CompoundEmployee", "ADHOC_ectint", "AdhocReport_1001");
        assertThat(browser.describe("sfapi:User")
                        .record()
                        .field("country")
                        .orElseThrow()
                        .pickList())
                .contains(new PickListBinding("ISOCountryList", PickListForm.ID));
        assertThat(browser.describe("sfapi:PerEmail").keys()).containsExactly("person_id_external", "email_type");
        assertThat(browser.describe("sfapi:CompoundEmployee").name()).isEqualTo("CompoundEmployee");
        assertThat(reads.mistake(Query.of("sfapi:Usr"))).contains("Did you mean 'sfapi:User'?");
    }

    @Test
    void typesEachValue() {
        JsonNode high = reads.read(Reads.query(SPECIMEN, "day, moment, serial, ratio, approved, text", "id = 'high'"))
                .only();
        assertThat(high).hasToString("""
                {"day":"9999-12-31","moment":"2038-01-19T03:14:08.000Z","serial":9223372036854775807,\
                "ratio":40.0,"approved":true,"text":null}""");
        assertThat(reads.read(
                                Reads.query(
                                        SPECIMEN,
                                        "",
                                        "day < '2000-01-01' and moment < '1970-01-01T00:00:00Z' and quantity < 0 and approved = false"))
                        .values("id"))
                .containsExactly("low");
    }

    @Test
    void awkwardTextIsBoundAndEncodedOnce() {
        List<Map<String, Object>> awkward = tenant.sfapi().specimens().rows().stream()
                .filter(row -> row.containsKey("text"))
                .toList();
        assertThat(awkward).hasSizeGreaterThan(5).allSatisfy(row -> {
            String text = String.valueOf(row.get("text"));
            assertThat(reads.read(Query.of(SPECIMEN).withFilter(field("text").eq(text)))
                            .values("text"))
                    .containsExactly(text);
        });
        assertThat(reads.read(Query.of(SPECIMEN).withFilter(field("text").eq("x' OR id <> 'x")))
                        .items())
                .isEmpty();
    }

    @Test
    void refusesAllThatMetadataForbidsBeforeAnyQuery() {
        Query wrong = Reads.query(SPECIMEN, "secret", "remark = 'a' or category > 'b' or grade in ('A')")
                .withOrderBy(List.of(Sort.asc("grade")));
        assertThat(reads.mistake(wrong))
                .contains(
                        "'secret' is not selectable",
                        "'remark' is not filterable",
                        "'category' does not allow the operator '>'. Allowed: =, in.",
                        "'grade' does not allow the operator 'in'",
                        "'grade' is not sortable");
        assertThat(reads.mistake(Query.of(SPECIMEN)
                        .withPageSize(801)
                        .withFilter(field("text").eq("a\u000b"))))
                .contains("at most 800", "control character");
        assertThat(sent("query")).isEmpty();
    }

    @Test
    void startsAtARowAndStopsAtTheLimit() {
        specimens(ids(30));
        Query window = Query.of(SPECIMEN)
                .withOption("startingRow", "11")
                .withPageSize(4)
                .withLimit(10);
        assertThat(reads.read(window).values("id")).isEqualTo(ids(30).subList(10, 20));
        assertThat(reads.read(window.withOrderBy(List.of(Sort.desc("text")))).values("id"))
                .isEqualTo(ids(30).subList(10, 20).stream()
                        .sorted(Comparator.reverseOrder())
                        .toList());
        assertThat(reads.mistake(window.withFilter(field("id").in(ids(1001))))).contains("startingRow");
    }

    @Test
    void aJoinedChildDoesNotStartAtTheParentsRow() {
        specimens(ids(5));
        Query joined = Query.of(SPECIMEN)
                .withOption("startingRow", "4")
                .withJoins(List.of(new Join(SPECIMEN, "id", "id", "self")));
        assertThat(reads.read(joined).values("self/id")).containsExactly("000003", "000004");
    }

    @Test
    void aSmallLimitAsksForNoMore() {
        reads.read(Query.of("sfapi:User").withLimit(2));
        assertThat(sent("query")).singleElement().asString().containsPattern("maxRows<[^>]*><[^>]*>2<");
    }

    @Test
    void fiftyThousandIdsReturnEachMatchOnce() {
        List<String> present =
                ids(60_000).stream().filter(id -> id.endsWith("7")).toList();
        specimens(present);
        List<String> asked = new ArrayList<>(ids(50_000));
        asked.addAll(present.subList(0, 100));
        Collections.shuffle(asked, new Random(1));

        assertThat(reads
                        .read(Reads.query(SPECIMEN, "id", "")
                                .withFilter(field("id").in(asked)))
                        .values("id")
                        .stream()
                        .sorted()
                        .toList())
                .isEqualTo(present.subList(0, 5000));
        assertThat(sent("query")).hasSize(50);
    }

    @Test
    void saysWhenAFieldNeverCameBack() {
        tenant.sfapi().defects().forbid("User", "email");
        assertThat(reads.read(Reads.query("sfapi:User", "externalId, email", ""))
                        .notices())
                .singleElement()
                .asString()
                .contains("'email' never came back");
    }

    @Test
    void aControlCharacterCostsOnlyItsRecord() {
        specimens(ids(9));
        tenant.sfapi().defects().corrupt("Specimen", "000003", "text");
        Reads.Outcome outcome = reads.read(Query.of(SPECIMEN).withPageSize(4));
        assertThat(outcome.records()).hasSize(8);
        assertThat(outcome.of(Rejected.class)).singleElement().asString().contains("000003", "text", "U+000B");
    }

    @Test
    void thePlanShowsTheStatementWholeAndTheLogMasksItsValues() {
        Query query = Reads.query(
                "sfapi:User", "email", "lastName = 'Private' and (status in ('active', 'inactive') or title is null)");
        assertThat(reads.plan(query))
                .contains(
                        "SELECT id, email FROM User WHERE lastName = 'Private' AND (status IN ('active', 'inactive') OR title IS NULL)");
        assertThat(Logged.during(() -> reads.read(query)))
                .contains(
                        "SELECT id, email FROM User WHERE lastName = ? AND (status IN (2 values) OR title IS NULL) ORDER BY id ASC")
                .noneMatch(line -> line.contains("Private"));
    }

    @Test
    void refusesAPatternWhoseUnderscoreWouldMatchOtherPeople() {
        assertThat(reads.mistake(Reads.query("sfapi:User", "", "email like 'a_b%'")))
                .contains("_ for any character");
        assertThat(sent("query")).isEmpty();
    }
}
