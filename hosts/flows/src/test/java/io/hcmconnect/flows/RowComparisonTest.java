package io.hcmconnect.engine.write;

import static io.hcmconnect.spi.metadata.Field.Trait.REPEATED;
import static io.hcmconnect.spi.metadata.Field.Trait.SELECTABLE;
import static io.hcmconnect.spi.metadata.Field.Trait.UPSERTABLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.ObjectType.Use;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.spi.write.Difference.Effect;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowComparisonTest {
    private static final ObjectType ACCOUNT = ObjectType.builder(
                    "Account",
                    Structure.of(
                            "Account",
                            List.of(
                                    Field.of("id", Scalar.TEXT, SELECTABLE).withOperators(Set.of(Operator.IN)),
                                    Field.of("title", Scalar.TEXT, SELECTABLE, UPSERTABLE),
                                    Field.of("pay", Scalar.DECIMAL, SELECTABLE, UPSERTABLE),
                                    Field.of("seen", Scalar.INSTANT, SELECTABLE, UPSERTABLE),
                                    Field.of("tags", Scalar.TEXT, SELECTABLE, UPSERTABLE, REPEATED),
                                    Field.of("active", Scalar.BOOLEAN, SELECTABLE, UPSERTABLE),
                                    Field.of("password", Scalar.TEXT, UPSERTABLE))))
            .keys(List.of("id"))
            .uses(Set.of(Use.QUERY, Use.UPSERT, Use.DELETE))
            .build();
    private static final WriteRequest UPSERT = WriteRequest.of("Account", Action.UPSERT);
    private static final WriteRequest DELETE = WriteRequest.of("Account", Action.DELETE);

    private final List<ReadItem> held = new ArrayList<>(List.of(
            new Document(
                    Optional.of("1"),
                    json(
                            "{'id':'1','title':'Cook','pay':1.50,'seen':'2026-03-01T10:00:00Z','tags':['a','b'],'active':true}")),
            new Document(Optional.of("2"), json("{'id':'2','active':false}"))));
    private boolean mayRead = true;
    private final WriteOperation writes = new WritePipeline((request, options) -> new Accounts(request.action()))
            .comparingWith(new Pipeline(object -> new Accounts(Action.UPSERT)));

    private final class Accounts extends MetadataTarget implements Source, Scan {
        Accounts(Action action) {
            super(ACCOUNT, action);
        }

        @Override
        public Optional<ObjectNode> disabledValues() {
            return Optional.of(JsonTrees.object().put("active", false));
        }

        @Override
        public boolean deleteDisables() {
            return true;
        }

        @Override
        public Limits limits() {
            return new Limits(10, 10, 1);
        }

        @Override
        public Plan plan(Batch batch) {
            return new Plan(List.of(), List.of());
        }

        @Override
        public void send(Batch batch) {
            throw new AssertionError("A comparison writes nothing.");
        }

        @Override
        public Scan scan(Read read) {
            return this;
        }

        @Override
        public int concurrency() {
            return 1;
        }

        @Override
        public Plan plan(Filter part) {
            return new Plan(List.of(), List.of());
        }

        @Override
        public void read(Filter part, Sink sink) {
            if (!mayRead) {
                throw new ConnectorException(ConnectorException.Kind.PERMISSION, "No reading.");
            }
            held.forEach(sink::add);
        }
    }

    @Test
    void valuesAreComparedByMeaning() {
        assertThat(effects(
                        UPSERT,
                        "{'id':'1','pay':'1.5','seen':'2026-03-01T12:00:00+02:00','tags':['b','a']}",
                        "{'id':'2','title':null,'tags':[]}",
                        "{'id':'1','tags':['a']}",
                        "{'id':'1','title':'cook'}",
                        "{'id':'1','title':null}",
                        "{'id':'3'}"))
                .containsExactly(Effect.NONE, Effect.NONE, Effect.UPDATE, Effect.UPDATE, Effect.UPDATE, Effect.CREATE);
    }

    @Test
    void whatCannotBeReadIsNeverCalledTheSameOrMissing() {
        held.add(new Rejected(Optional.empty(), "It is garbled."));

        assertThat(effects(UPSERT, "{'id':'1','password':'x'}", "{'id':'1','pay':'much'}", "{'id':'3'}"))
                .containsOnly(Effect.UNKNOWN);
    }

    @Test
    void onlyAnEnabledAccountCanBeDisabled() {
        assertThat(effects(
                        UPSERT,
                        "{'id':'1','active':'false'}",
                        "{'id':'2','active':false}",
                        "{'id':'3','active':false}"))
                .containsExactly(Effect.DISABLE, Effect.NONE, Effect.CREATE);
        assertThat(effects(DELETE, "{'id':'1'}", "{'id':'2'}", "{'id':'3'}"))
                .containsExactly(Effect.DISABLE, Effect.NONE, Effect.NONE);
        assertThat(writes.disables(UPSERT))
                .accepts(json("{'active':'false'}"))
                .rejects(json("{'active':true}"), json("{'id':'1'}"));
        assertThat(writes.disables(DELETE)).accepts(json("{'id':'1'}"));
    }

    @Test
    void aPlanShowsOldAndNewValuesAndNoPassword() {
        List<Json> rows = List.of(json("{'id':'1','title':'Chef','pay':1.5,'password':'s3cret'}"));

        assertThat(writes.plan(UPSERT, rows.iterator()).toString())
                .contains("Row 1 would change title \"Cook\" -> \"Chef\".")
                .doesNotContain("s3cret");
        mayRead = false;
        assertThat(writes.plan(UPSERT, rows.iterator()).notes())
                .contains("The old values cannot be shown. No reading.");
    }

    private List<Effect> effects(WriteRequest request, String... rows) {
        return writes
                .compare(request, Stream.of(rows).map(RowComparisonTest::json).toList())
                .stream()
                .map(Difference::effect)
                .toList();
    }

    private static Json json(String text) {
        return Json.of(text.replace('\'', '"'));
    }
}
