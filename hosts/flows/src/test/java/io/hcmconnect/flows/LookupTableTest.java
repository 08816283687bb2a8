package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LookupTableTest extends OnAWorkbench {
    private static final String FLOW = """
            name: plans
            source: {file: staff.csv, columns: [id, plan, tier], key: id}
            lookups:
              rates: {file: rates.csv, key: [plan, tier], columns: {plan: text, tier: text, rate: decimal}}
            skipUnchanged: true
            map:
              id: id
              yearly: "plan == null ? null : lookup('rates', plan, tier).rate * 12"
            target: {file: "out-{run}.csv"}
            """;

    @BeforeEach
    void writeFiles() throws IOException {
        bench.write("staff.csv", "id,plan,tier\n1,007,A\n2,008,A\n3,,\n");
        bench.write("rates.csv", "Rates for 2026\nPlan;Tier;Rate\n007;A;10,50\n007;B;20,25\n");
    }

    @Test
    void aMissingKeyParksItsRecordUntilTheTableHasIt() throws IOException {
        bench.run(FLOW);
        assertThat(bench.read("out-1.csv").lines()).containsExactly("id,yearly", "1,126.00", "3,");
        assertThat(bench.parked).singleElement().asString().contains("the lookup table rates has no row for '008, A'");

        bench.write("rates.csv", "plan,tier,rate\n007,A,11\n008,A,1\n");
        bench.run(FLOW);
        assertThat(bench.read("out-2.csv").lines()).containsExactly("id,yearly", "1,132", "2,12");
    }

    @Test
    void aCalculationCanGiveItsOwnDefault() throws IOException {
        bench.run(FLOW.replace("plan == null ? null", "!inLookup('rates', plan, tier) ? 0.0"));

        assertThat(bench.read("out-1.csv").lines()).containsExactly("id,yearly", "1,126.00", "2,0.0", "3,0.0");
    }

    @Test
    void aTableWithARepeatedKeyFailsTheRun() throws IOException {
        bench.write("rates.csv", "plan,tier,rate\n007,A,11\n007,A,12\n");

        assertThatThrownBy(() -> bench.run(FLOW)).hasMessageContaining("rates.csv, line 3");
    }

    @Test
    void mistakesAreFoundBeforeAnyRecord() {
        assertThatThrownBy(() -> bench.run(FLOW.replace(").rate", ").rtae")))
                .hasMessageContaining("Did you mean 'rate'?");
        assertThatThrownBy(() -> bench.run(FLOW.replace("plan, tier).", "plan).")))
                .hasMessageContaining("which has 2");
        assertThatThrownBy(() -> bench.run(FLOW.replace("key: [plan, tier], ", "")))
                .hasMessageContaining("lookups.rates.key");
    }
}
