package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.spi.write.Difference.Effect;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a flow learns when it compares rows with its target. */
class RowComparisonTest {
    private static final WriteRequest UPSERT = WriteRequest.of("Account", Action.UPSERT);
    private static final WriteRequest DELETE = WriteRequest.of("Account", Action.DELETE);

    private final MemoryAccounts accounts = new MemoryAccounts();
    private final WriteOperation writes = accounts.writes().orElseThrow();

    @BeforeEach
    void addAccounts() {
        String cook = "{'title':'Cook','pay':1.50,'seen':'2026-03-01T10:00:00Z','tags':['a','b'],'active':true}";
        accounts.account(1).setAll((ObjectNode) JsonTrees.read(json(cook)));
        accounts.account(2).put("active", false);
    }

    @AfterEach
    void nothingWasWritten() {
        assertThat(accounts.written).isEmpty();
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
        accounts.garbled = true;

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
        accounts.readable = false;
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
