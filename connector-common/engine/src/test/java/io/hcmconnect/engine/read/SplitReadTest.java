package io.hcmconnect.engine.read;

import static io.hcmconnect.engine.read.MemorySource.lines;
import static io.hcmconnect.engine.read.MemorySource.many;
import static io.hcmconnect.engine.read.MemorySource.open;
import static io.hcmconnect.spi.query.Filter.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.FilterField;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.Sort;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SplitReadTest {
    private static final List<String> ROWS = IntStream.range(0, 60)
            .mapToObj(i -> "{'id':%d,'a':%d,'b':%s,'emails':[{'x':%d,'y':%d},{'x':%d,'y':%d}]}"
                    .formatted(i, i * 7 % 20, i % 9 == 0 ? null : i % 13, i % 11, i % 17, i % 5, i % 19))
            .toList();

    private static MemorySource source(List<String> keys, List<String> rows, int maxInValues, int maxLength) {
        ObjectType type = MemorySource.type(
                "Row",
                keys,
                open("id", Scalar.INTEGER),
                open("a", Scalar.INTEGER),
                open("b", Scalar.INTEGER),
                open("name", Scalar.TEXT),
                open("at", Scalar.INSTANT),
                many("emails", open("x", Scalar.INTEGER), open("y", Scalar.INTEGER)));
        return new MemorySource(type, rows, maxInValues, maxLength);
    }

    private static List<String> read(MemorySource source, Query query) {
        return lines(new Pipeline(name -> source).read(query));
    }

    private static Query where(Filter filter) {
        return Query.of("Row").withFilter(filter);
    }

    private static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    private static Filter tree(Random random, int depth, List<String> fields) {
        if (depth > 0 && random.nextInt(4) > 0) {
            List<Filter> members = Stream.generate(() -> tree(random, depth - 1, fields))
                    .limit(2 + random.nextInt(2))
                    .toList();
            return random.nextBoolean() ? new Filter.And(members) : new Filter.Or(members);
        }
        FilterField field = field(fields.get(random.nextInt(fields.size())));
        return switch (random.nextInt(8)) {
            case 0 -> field.lt(random.nextInt(20));
            case 1 -> field.eq(random.nextInt(20));
            case 2 -> field.isNull();
            default -> field.in(random.ints(random.nextInt(16), 0, 25).boxed().toList());
        };
    }

    @Property(tries = 400, seed = "20270104")
    void aSplitFilterGivesWhatTheWholeOneDoes(@ForAll long seed, @ForAll boolean keyed, @ForAll boolean shortUrls) {
        Random random = new Random(seed);
        boolean deep = random.nextInt(3) == 0;
        Filter filter = deep
                ? tree(random, 2, List.of("a", "b", "emails/x", "emails/y"))
                : tree(random, 3, List.of("id", "a", "b"));
        List<String> keys = keyed ? List.of("id") : List.of();
        List<String> rows = keyed
                ? ROWS
                : Stream.concat(ROWS.stream(), ROWS.stream().limit(20)).toList();

        assertThat(read(source(keys, rows, 5, shortUrls ? 220 : 100_000), where(filter)))
                .as("%s", filter)
                .containsExactlyInAnyOrderElementsOf(read(source(keys, rows, 1000, 100_000), where(filter)));
    }

    @Test
    void requestsForSeveralLongListsAddUp() {
        MemorySource source = source(List.of("id"), ROWS, 10, 10_000);
        Filter filter = field("id")
                .in(upTo(100))
                .and(field("a").in(upTo(50)))
                .and(field("b").in(upTo(30)));

        assertThat(read(source, where(filter))).hasSize(53);
        assertThat(source.requests).hasSize(10 + 5 + 3);
    }

    @Test
    void repeatedValuesCostNothing() {
        MemorySource source = source(List.of("id"), ROWS, 10, 10_000);

        assertThat(read(source, where(field("id").in(Collections.nCopies(500, "07")))))
                .hasSize(1);
        assertThat(source.requests).containsExactly(field("id").in(7));
    }

    @Test
    void anEmptyListSendsNothing() {
        MemorySource source = source(List.of("id"), ROWS, 10, 10_000);
        Filter nobody = field("id").in(List.of());

        assertThat(read(source, where(nobody.and(field("a").lt(5))))).isEmpty();
        assertThat(source.requests).isEmpty();
        assertThat(read(source, where(nobody.or(field("id").eq(3))))).hasSize(1);
        assertThat(source.requests).containsExactly(field("id").eq(3));
    }

    @Test
    void aServiceThatIgnoresCaseDoesNotDoubleKeylessRecords() {
        MemorySource source = source(List.of(), List.of("{'name':'ann'}", "{'name':'ann'}"), 1, 1000);

        assertThat(read(source, where(field("name").in("ann", "ANN")))).hasSize(2);
    }

    @Test
    void partsAreSortedBeforeTheLimit() {
        Query query = where(field("id").in(upTo(60)))
                .withSelect(List.of("id"))
                .withOrderBy(List.of(Sort.desc("a"), Sort.asc("b")))
                .withLimit(4);

        assertThat(read(source(List.of("id"), ROWS, 7, 10_000), query))
                .containsExactly("{'id':17}", "{'id':57}", "{'id':37}", "{'id':54}");
    }

    @Test
    void instantsSortByMomentAndTextByCodePoint() {
        MemorySource source = source(
                List.of("id"),
                List.of(
                        "{'id':0,'name':'a','at':'2026-03-01T09:00:00-08:00'}",
                        "{'id':1,'name':'Z','at':'2026-03-01T12:00:00Z'}",
                        "{'id':2}"),
                1,
                1000);
        Query query = where(field("id").in(upTo(3))).withSelect(List.of("id"));

        assertThat(List.of("at", "name"))
                .allSatisfy(by -> assertThat(read(source, query.withOrderBy(List.of(Sort.asc(by)))))
                        .containsExactly("{'id':2}", "{'id':1}", "{'id':0}"));
    }

    @Test
    void aValueThatNoRequestCanCarryIsRefusedBeforeAnyIsSent() {
        MemorySource source = source(List.of("id"), ROWS, 10, 50);

        assertThatThrownBy(() -> read(source, where(field("name").in("a", "b".repeat(60)))))
                .hasMessageContaining("too long");
        assertThat(source.requests).isEmpty();
    }

    @Test
    void thePlanListsEveryRequest() {
        MemorySource source = source(List.of("id"), ROWS, 2, 1000);
        Plan plan = new Pipeline(name -> source)
                .plan(where(field("id").in(1, 2, 3).and(field("a").lt(9))));

        assertThat(plan.requests())
                .extracting(Plan.Request::line)
                .containsExactly("a < 9 and id in (1, 2)", "a < 9 and id in (3)");
        assertThat(source.requests).isEmpty();
    }
}
