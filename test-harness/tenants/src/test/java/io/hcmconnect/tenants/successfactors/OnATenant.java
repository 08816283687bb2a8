package io.hcmconnect.tenants.successfactors;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.company.Worker;
import java.time.LocalDate;
import org.junit.jupiter.api.AfterEach;

/** A fresh tenant of fifty workers for each test, on a clock that stands still. */
abstract class OnATenant {
    static final LocalDate TODAY = LocalDate.of(2026, 3, 2);
    static final int STEADY = 14;
    static final String STEADY_ID = "000015";

    final MovableClock clock = MovableClock.at("2026-03-02T17:00:00Z");
    final Company company = Company.of(50, 1, clock);
    final SuccessFactorsTenant tenant = SuccessFactorsTenant.start(company);
    final Caller caller = new Caller(tenant);

    @AfterEach
    void stop() {
        tenant.close();
    }

    Worker steady() {
        return company.worker(STEADY, TODAY);
    }

    String option(String list, String code) {
        return Long.toString(tenant.pickLists().list(list).byCode(code).id());
    }
}
