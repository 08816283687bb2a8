package io.hcmconnect.successfactors.testing;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** A simulated tenant, and a client of it that does not wait between retries. */
public record Fixture(SuccessFactorsTenant tenant, SuccessFactorsClient client, MovableClock clock)
        implements AutoCloseable {
    public static Fixture of(int workers) {
        return of(workers, 42);
    }

    public static Fixture of(int workers, long seed) {
        MovableClock clock = MovableClock.at("2026-03-02T17:00:00Z");
        SuccessFactorsTenant tenant = SuccessFactorsTenant.start(Company.of(workers, seed, clock));
        return new Fixture(tenant, builder(tenant.connectionSettings(), clock).build(), clock);
    }

    /** For a further client, which the caller closes. */
    public SuccessFactorsClient.Builder builder(Map<String, String> settings) {
        return builder(settings, clock);
    }

    private static SuccessFactorsClient.Builder builder(Map<String, String> settings, Clock clock) {
        return SuccessFactorsClient.builder()
                .settings(settings)
                .setting("http.retryDelay", "1ms")
                .setting("schemaLifetime", "0s")
                .clock(clock);
    }

    public QueryBuilder query(String object) {
        return client.query(object).onNotice(notice -> {});
    }

    public static List<JsonNode> records(QueryBuilder query) {
        return query.list().stream()
                .map(document -> JsonTrees.read(document.json()))
                .toList();
    }

    public static List<String> keys(QueryBuilder query) {
        return query.list().stream()
                .map(document -> document.key().orElseThrow())
                .toList();
    }

    @Override
    public void close() {
        try (tenant) {
            client.close();
        }
    }
}
