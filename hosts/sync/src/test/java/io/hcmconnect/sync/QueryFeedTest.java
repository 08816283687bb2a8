package io.hcmconnect.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.path.Selection;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.sync.source.QueryFeed;
import io.hcmconnect.sync.state.Receipt;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.mockito.Mockito;

class QueryFeedTest extends OnAFeed {
    private final List<String> rows = new ArrayList<>();
    private final List<String> filters = new ArrayList<>();
    private final Query query = Query.of("User")
            .withSelect(List.of("v"))
            .withFilter(Filter.field("v").eq("A"));

    private Sync syncOf(Feed source) {
        return Sync.of(store, NAME, source, QUERY);
    }

    @Test
    void findsChangesAndConfirmedDeletesByFullReads() {
        QueryFeed source = QueryFeed.of(connection(true), query, Clock.systemUTC());
        rows.addAll(List.of("1", "2"));
        assertThat(run(syncOf(source))).containsExactly("upsert 1", "upsert 2");
        assertThat(replica.records.get("1")).isEqualTo(Map.of("v", "A"));
        rows.set(1, "3");

        assertThat(run(syncOf(source))).containsExactly("upsert 3", "delete 2");
        assertThat(filters).endsWith("v = 'A' and id in ('2')");
        assertThat(run(syncOf(source).sendingUnchanged())).containsExactly("upsert 1", "upsert 3");
    }

    @Test
    void looksUpThousandsOfVanishedRecordsInOneRead() {
        QueryFeed source = QueryFeed.of(connection(true), query, Clock.systemUTC());
        IntStream.range(0, 2500).forEach(id -> rows.add("" + id));
        run(syncOf(source));
        rows.subList(100, 2500).clear();
        filters.clear();

        assertThatThrownBy(() -> run(syncOf(source)))
                .isInstanceOf(RunHeldException.class)
                .hasMessageContaining("2,400 of 2,500");
        assertThat(filters).hasSize(2);
    }

    @Test
    void readsOnWhileABatchIsSent() {
        CountDownLatch sending = new CountDownLatch(1);
        CountDownLatch readOn = new CountDownLatch(1);
        QueryFeed source = piped(sink -> {
            for (int id = 0; id < 1500; id++) {
                sink.add(new Document(Optional.of("" + id), Json.of("{\"id\":\"" + id + "\",\"v\":\"A\"}")));
                if (id == 1200) {
                    await(sending);
                }
            }
            readOn.countDown();
        });

        Receipt receipt = syncOf(source)
                .run(
                        Target.each(outgoing -> {
                            sending.countDown();
                            await(readOn);
                        }),
                        TRIGGER);

        assertThat(receipt.counts().delivered()).isEqualTo(1500);
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
    }

    @Test
    void findsAnEmployeeWhoseIdIsNotSelected() {
        rows.addAll(List.of("1", "2"));
        QueryFeed source =
                QueryFeed.of(connection(true), query, Clock.systemUTC()).unfiltered();

        ResendReport resent = syncOf(source).resend(List.of("E2", "E9"), replica.stream(), TRIGGER);

        assertThat(replica.news()).containsExactly("upsert 2");
        assertThat(filters).containsExactly("employee in ('E2', 'E9')");
        assertThat(resent.employees().get(1).problem()).isPresent();
    }

    @Test
    void keepsEqualRecordsThatHaveNoKey() {
        rows.addAll(List.of("1", "1", "1"));
        QueryFeed source = QueryFeed.of(connection(false), query, Clock.systemUTC());

        assertThat(run(syncOf(source))).hasSize(3).doesNotHaveDuplicates();
        assertThat(run(syncOf(source))).isEmpty();
    }

    @Test
    void theNameUnderWhichTheEmployeeIdIsReadShowsNowhere() {
        QueryFeed feed = piped(sink -> sink.add(new Document(Optional.of("1"), Json.of("{\"id\":\"1\",\"v\":\"A\"}"))));

        List<FeedItem> items = feed.snapshot().toList();

        assertThat(items).hasSize(2);
        assertThat(((Change) items.get(0)).record()).contains(Json.of("{\"v\":\"A\"}"));
        assertThat(((Notice) items.get(1)).place()).isEqualTo(Place.field("empty"));
        assertThat(feed.shape().fields()).extracting(Field::name).containsExactly("v", "empty");
        assertThat(feed.plan(new Start.Baseline()).toString())
                .contains("employee")
                .doesNotContainIgnoringCase("employeeId");
    }

    /** Through the engine's own pipeline. */
    private static QueryFeed piped(Consumer<Sink> scan) {
        List<Field> fields = Stream.of("id", "v", "empty", "employee")
                .map(name -> Field.of(name, Scalar.TEXT, Field.Trait.SELECTABLE).withOperators(Set.of(Operator.IN)))
                .toList();
        ObjectType type = ObjectType.builder("User", Structure.of("User", fields))
                .keys(List.of("id"))
                .employeeId("employee", "employee")
                .build();
        Connection connection = Mockito.mock(Connection.class, Mockito.RETURNS_DEEP_STUBS);
        Mockito.when(connection.browser().describe("User")).thenReturn(type);
        Mockito.when(connection.queries()).thenReturn(new Pipeline(name -> withoutEmployeeIds(type, scan)));
        return QueryFeed.of(connection, Query.of("User").withSelect(List.of("v", "empty")), Clock.systemUTC());
    }

    /** Records whose employee ID the account may not read. Its plan lists all that it is asked for. */
    private static Source withoutEmployeeIds(ObjectType type, Consumer<Sink> scan) {
        Source source = Mockito.mock(Source.class, Mockito.CALLS_REAL_METHODS);
        Mockito.when(source.type()).thenReturn(type);
        Mockito.when(source.scan(Mockito.any())).thenAnswer(call -> new Scan() {
            @Override
            public int maxInValues() {
                return 100;
            }

            @Override
            public int concurrency() {
                return 1;
            }

            @Override
            public Plan plan(Filter part) {
                return new Plan(
                        List.of(new Plan.Request(
                                "GET", call.getArgument(0, Read.class).toString())),
                        List.of());
            }

            @Override
            public void read(Filter part, Sink sink) {
                scan.accept(sink);
            }
        });
        return source;
    }

    /** It notes each filter, and returns every row whatever that is. */
    private Connection connection(boolean keyed) {
        Structure shape = Structure.of("User", List.of(Field.of("v", Scalar.TEXT)));
        ObjectType type = ObjectType.builder("User", shape)
                .keys(keyed ? List.of("id") : List.of())
                .employeeId("employee", "employee")
                .build();
        Connection connection = Mockito.mock(Connection.class, Mockito.RETURNS_DEEP_STUBS);
        Mockito.when(connection.browser().describe("User")).thenReturn(type);
        Mockito.when(connection.queries()).thenReturn(new QueryOperation() {
            @Override
            public Structure shape(Query asked) {
                return shape;
            }

            @Override
            public Plan plan(Query asked) {
                return new Plan(List.of(), List.of());
            }

            @Override
            public Results<ReadItem> read(Query asked) {
                filters.add(asked.filter().toString());
                String alias = Selection.parse(asked.select().get(1)).get(0).title();
                return AbstractResults.of(rows.stream()
                        .map(id -> new Document(
                                Optional.of(id).filter(key -> keyed),
                                JsonTrees.write(JsonTrees.object().put("v", "A").put(alias, "E" + id))))
                        .toList());
            }
        });
        return connection;
    }
}
