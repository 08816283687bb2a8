package io.hcmconnect.successfactors;

import io.hcmconnect.contract.ConnectorContract;
import io.hcmconnect.contract.FeedScenario;
import io.hcmconnect.contract.WriteScenario;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.company.Slice;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.wire.http.HttpSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class SuccessFactorsContractIT extends ConnectorContract {
    private static final MovableClock CLOCK = MovableClock.at("2026-09-10T09:00:00Z");
    private static final int EDITED = 14;
    private static SuccessFactorsTenant tenant;

    private int edits;
    private int removed = EDITED;

    @BeforeAll
    static void start() {
        tenant = SuccessFactorsTenant.start(Company.of(20, 1, CLOCK));
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Override
    protected Map<String, String> settings() {
        return tenant.connectionSettings();
    }

    @Override
    protected Map<String, String> wrongCredentials() {
        Map<String, String> settings = tenant.passwordSettings();
        settings.put("auth.password", "not-the-Pa55word");
        return settings;
    }

    @Override
    protected List<Query> queries() {
        return List.of(Query.of("PerEmail"), Query.of("sfapi:User"), Query.of("CompoundEmployee"));
    }

    @Override
    protected Clock connectorClock() {
        return CLOCK;
    }

    @Override
    protected List<FeedScenario> feedScenarios() {
        Query jobs = Query.of("EmpJob")
                .withSelect(List.of("userId", "jobTitle"))
                .withFilter(Filter.field("jobTitle").ne("Gone"));
        Query employees = Query.of("CompoundEmployee")
                .withSelect(List.of("person", "employment_information", "job_information"))
                .withFilter(Filter.field("department")
                        .eq(Organisation.DEPARTMENTS.get(0).code()));
        Deque<Transaction> transfers = new ArrayDeque<>();
        for (int i = 0; i < 5; i++) {
            transfers.add(hireAndTransfer());
        }
        int stayer = transfers.getLast().worker();
        Runnable passTime = () -> CLOCK.advance(Duration.ofMinutes(20));
        return List.of(
                FeedScenario.of(
                        jobs, () -> retitle(EDITED, "Title " + ++edits), () -> retitle(++removed, "Gone"), passTime),
                FeedScenario.of(
                        employees,
                        () -> {
                            retitle(stayer, "Title " + ++edits);
                            return personId(stayer);
                        },
                        () -> personId(tenant.company()
                                .edit()
                                .rescind(transfers.remove())
                                .worker()),
                        passTime));
    }

    /** CompoundEmployee's filter matches past slices too, so only a rescinded transfer takes somebody out of it. */
    private static Transaction hireAndTransfer() {
        Company company = tenant.company();
        Fact.Job job = job(EDITED);
        int hired = company.edit()
                .hire(company.startDay().minusDays(9), job.withDepartment(Organisation.DEPARTMENTS.get(1)))
                .worker();
        return company.edit()
                .change(hired, company.startDay().minusDays(5), job.withDepartment(Organisation.DEPARTMENTS.get(0)));
    }

    private static String personId(int worker) {
        return String.valueOf(1000 + worker);
    }

    /** Gives the user ID. */
    private static String retitle(int worker, String title) {
        tenant.company().edit().change(worker, job(worker).withTitle(title));
        return tenant.company().worker(worker, Slice.OPEN_END).identity().workerId();
    }

    private static Fact.Job job(int worker) {
        return Objects.requireNonNull(
                tenant.company().worker(worker, Slice.OPEN_END).job());
    }

    @Override
    protected List<WriteScenario> writeScenarios() {
        IntFunction<Map<String, ?>> position = n -> Map.of(
                "code",
                "P" + n,
                "effectiveStartDate",
                "2020-01-01",
                "effectiveStatus",
                "A",
                "positionTitle",
                "Cook",
                "description",
                "New");
        return List.of(WriteScenario.of(Query.of("Position"), position, "description"));
    }

    @Override
    protected Path settingsPage() {
        return Path.of("../docs/reference/successfactors.md");
    }

    @Override
    protected List<Setting> settingsListedElsewhere() {
        return HttpSettings.ALL;
    }
}
