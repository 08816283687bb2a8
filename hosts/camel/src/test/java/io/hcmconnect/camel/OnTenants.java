package io.hcmconnect.camel;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A Camel context beside both simulated tenants, each with a company of its own. */
@Timeout(180)
abstract class OnTenants {
    static final int WORKERS = 20;

    final MovableClock clock = MovableClock.at("2026-03-02T17:00:00Z");
    final Tenant workday = WorkdayTenant.start(Company.of(WORKERS, 1, clock));
    final Tenant successFactors = SuccessFactorsTenant.start(Company.of(WORKERS, 1, clock));
    final CamelContext camel = new DefaultCamelContext();

    @TempDir
    Path folder;

    /** The {@code connection} options. */
    String wd;

    String sf;

    @BeforeEach
    void saveConnections() throws IOException {
        wd = "connection=" + Files.writeString(folder.resolve("workday.yaml"), workday.connectionYaml());
        sf = "connection=" + Files.writeString(folder.resolve("successfactors.yaml"), successFactors.connectionYaml());
    }

    @AfterEach
    void stop() {
        try (workday;
                successFactors) {
            camel.stop();
        }
    }

    void retitleInWorkday(int worker, String title) {
        clock.advance(Duration.ofHours(1));
        Company company = workday.company();
        company.edit()
                .change(worker, company.worker(worker, company.startDay()).job().withTitle(title));
        clock.advance(Duration.ofMinutes(1));
    }
}
