package io.hcmconnect.successfactors;

import io.hcmconnect.contract.ConnectorContract;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class SuccessFactorsContractIT extends ConnectorContract {
    private static SuccessFactorsTenant tenant;

    @BeforeAll
    static void start() {
        tenant = SuccessFactorsTenant.start(Company.of(20));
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
    protected Path settingsPage() {
        return Path.of("../docs/successfactors.md");
    }
}
