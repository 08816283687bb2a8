package io.hcmconnect.workday;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.util.List;
import java.util.Map;

/** Connections to simulated tenants. */
final class Tenants {
    /** 18:00 on 1 March in Pacific time, so that the UTC date is another. */
    static final String NOW = "2026-03-02T02:00:00Z";

    private Tenants() {}

    static WorkdayTenant start(int workers) {
        return WorkdayTenant.start(Company.of(workers, 1, MovableClock.at(NOW)));
    }

    /** @param more names and values of further settings */
    static WorkdayClient client(WorkdayTenant tenant, String... more) {
        return client(tenant.connectionSettings(), more);
    }

    /** Ports are used again, so nothing is kept on disk unless a test asks for it. */
    static WorkdayClient client(Map<String, String> settings, String... more) {
        WorkdayClient.Builder builder =
                WorkdayClient.builder().setting("http.retryDelay", "1ms").setting("schemaLifetime", "0s");
        settings.forEach((name, value) -> {
            if (!name.equals("connector")) {
                builder.setting(name, value);
            }
        });
        for (int i = 0; i < more.length; i += 2) {
            builder.setting(more[i], more[i + 1]);
        }
        return builder.build();
    }

    static JsonNode json(Document document) {
        return JsonTrees.read(document.json());
    }

    static List<String> keys(QueryBuilder query) {
        return query.list().stream().map(worker -> worker.key().orElseThrow()).toList();
    }

    /** The WIDs of all workers, from the tenant's own model. */
    static List<String> wids(WorkdayTenant tenant) {
        Company company = tenant.company();
        return company.histories(company.now())
                .map(history -> history.identity().wid())
                .toList();
    }

    static ConnectorException failure(Kind kind, Runnable action) {
        ConnectorException failure = assertThrows(ConnectorException.class, action::run);
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return failure;
    }
}
