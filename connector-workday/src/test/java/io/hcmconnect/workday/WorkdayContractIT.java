package io.hcmconnect.workday;

import io.hcmconnect.contract.ConnectorContract;
import io.hcmconnect.contract.FeedScenario;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.company.Slice;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import io.hcmconnect.wire.http.HttpSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class WorkdayContractIT extends ConnectorContract {
    private static final MovableClock CLOCK = MovableClock.at("2026-09-10T09:00:00Z");
    private static final int EDITED = 14;
    private static WorkdayTenant tenant;

    private int edits;
    private int removed = EDITED;

    @BeforeAll
    static void start() {
        tenant = WorkdayTenant.start(Company.of(20, 1, CLOCK));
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
        Map<String, String> settings = tenant.connectionSettings();
        settings.put("auth.password", "not-the-Pa55word");
        return settings;
    }

    @Override
    protected List<Query> queries() {
        return List.of(Query.of("Get_Workers"), Query.of("report:ISU_Sync/Workers"));
    }

    @Override
    protected Clock connectorClock() {
        return CLOCK;
    }

    @Override
    protected List<FeedScenario> feedScenarios() {
        Query active = Query.of("Get_Workers")
                .withSelect(List.of("employeeId", "jobTitle"))
                .withFilter(Filter.field("Exclude_Inactive_Workers").eq(true));
        return List.of(
                FeedScenario.of(active, this::retitle, this::terminate, () -> CLOCK.advance(Duration.ofMinutes(20))));
    }

    private String retitle() {
        Worker worker = tenant.company().worker(EDITED, Slice.OPEN_END);
        tenant.company()
                .edit()
                .change(EDITED, Objects.requireNonNull(worker.job()).withTitle("Title " + ++edits));
        return worker.identity().wid();
    }

    private String terminate() {
        tenant.company().edit().terminate(++removed, tenant.company().startDay().minusDays(3));
        return tenant.company().worker(removed, Slice.OPEN_END).identity().wid();
    }

    @Override
    protected Path settingsPage() {
        return Path.of("../docs/reference/workday.md");
    }

    @Override
    protected List<Setting> settingsListedElsewhere() {
        return HttpSettings.ALL;
    }
}
