package io.hcmconnect.acceptance.employee;

import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import io.hcmconnect.workday.WorkdayClient;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Both tenants of one company, with a plain client of each. */
final class TwoTenants implements AutoCloseable {
    final MovableClock clock = MovableClock.at("2026-03-02T17:00:00Z");
    final Company company;
    final WorkdayTenant workday;
    final SuccessFactorsTenant successFactors;

    /** Workday's, and then that of SuccessFactors. */
    final List<HcmClient> clients;

    TwoTenants(int workers, long seed) {
        this(workers, seed, Map.of(), Map.of());
    }

    TwoTenants(int workers, long seed, Map<String, String> ofWorkday, Map<String, String> ofSuccessFactors) {
        company = Company.of(workers, seed, clock);
        workday = WorkdayTenant.start(company);
        successFactors = SuccessFactorsTenant.start(company);
        clients = List.of(
                WorkdayClient.builder()
                        .settings(workday.connectionSettings())
                        .settings(ofWorkday)
                        .clock(clock)
                        .build(),
                SuccessFactorsClient.builder()
                        .settings(successFactors.passwordSettings())
                        .settings(ofSuccessFactors)
                        .clock(clock)
                        .build());
    }

    /** The same feed of each tenant. */
    List<FeedRuns> feeds(UnaryOperator<QueryBuilder> definition) {
        return clients.stream()
                .map(client -> new FeedRuns(clock, client, definition))
                .toList();
    }

    @Override
    public void close() {
        try (workday;
                successFactors) {
            clients.forEach(HcmClient::close);
        }
    }
}
