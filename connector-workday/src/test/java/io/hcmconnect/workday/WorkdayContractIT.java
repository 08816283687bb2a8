package io.hcmconnect.workday;

import io.hcmconnect.contract.ConnectorContract;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class WorkdayContractIT extends ConnectorContract {
    private static WorkdayTenant tenant;

    @BeforeAll
    static void start() {
        tenant = WorkdayTenant.start(Company.of(20));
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
    protected Path settingsPage() {
        return Path.of("../docs/workday.md");
    }
}
