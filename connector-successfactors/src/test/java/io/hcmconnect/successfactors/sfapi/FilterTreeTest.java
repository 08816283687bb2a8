package io.hcmconnect.successfactors.sfapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.successfactors.testing.InMemory;
import io.hcmconnect.successfactors.testing.RandomFilters;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Random filter trees, split and unsplit, agree with an evaluator in memory. */
class FilterTreeTest {
    private static final Query USERS =
            Reads.query("sfapi:User", "id, lastName, department, hireDate, managerExternalId", "");
    private static final String DEPARTMENT = "ectint_jobInfo_DEPARTMENT";
    private static final String TITLE = "ectint_jobInfo_JOB_TITLE";
    private static final Query REPORT =
            Reads.query("ADHOC_ectint", DEPARTMENT + ", " + TITLE, "asOfDate = '2026-03-01'");
    private static final int SPLIT_LENGTH = 1200;

    private static SuccessFactorsTenant tenant;
    private static Reads reads;
    private static List<JsonNode> users;
    private static List<JsonNode> reportRows;

    @BeforeContainer
    static void start() {
        tenant = SuccessFactorsTenant.start(Company.of(60, 1, MovableClock.at("2026-10-15T08:00:00Z")));
        reads = Reads.of(tenant);
        users = reads.read(USERS).records();
        reportRows = reads.read(REPORT).records();
    }

    @AfterContainer
    static void stop() {
        reads.close();
        tenant.close();
    }

    @Provide
    Arbitrary<Filter> userTrees() {
        return new RandomFilters(
                        users,
                        Map.of(
                                "id", List.of(Operator.IN, Operator.IN, Operator.GT),
                                "lastName", List.of(Operator.IN, Operator.EQ, Operator.NE, Operator.LIKE),
                                "hireDate", List.of(Operator.LT, Operator.LE, Operator.GE),
                                "managerExternalId", List.of(Operator.IN, Operator.IS_NULL, Operator.IS_NOT_NULL)))
                .trees();
    }

    @Provide
    Arbitrary<Filter> reportTrees() {
        return new RandomFilters(
                        reportRows, Map.of(DEPARTMENT, List.of(Operator.IN), TITLE, List.of(Operator.IN, Operator.EQ)))
                .trees();
    }

    @Property(tries = 60, seed = "1")
    void onAnEntity(@ForAll("userTrees") Filter tree) {
        agree(USERS.withPageSize(25), tree, users);
    }

    /** Its rows have no key, and many are equal. */
    @Property(tries = 10, seed = "1")
    void onAReport(@ForAll("reportTrees") Filter tree) {
        agree(REPORT, tree, reportRows);
    }

    private static void agree(Query query, Filter tree, List<JsonNode> all) {
        List<JsonNode> expected =
                all.stream().filter(record -> InMemory.matches(tree, record)).toList();
        for (Filter form : List.of(tree, RandomFilters.padded(tree, SPLIT_LENGTH))) {
            assertThat(reads.read(query.withFilter(query.filter().and(form))).records())
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }
}
