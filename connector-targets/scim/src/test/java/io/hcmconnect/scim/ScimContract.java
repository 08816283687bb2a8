package io.hcmconnect.scim;

import io.hcmconnect.contract.ConnectorContract;
import io.hcmconnect.contract.ConnectorTester;
import io.hcmconnect.contract.WriteScenario;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The contract suite, for any service that starts without users. */
abstract class ScimContract extends ConnectorContract {
    static void addUsers(Map<String, String> settings) {
        try (ConnectorTester tester = ConnectorTester.of(new ScimConnector(), settings)) {
            tester.write(
                    WriteRequest.of("User", Action.CREATE),
                    IntStream.range(0, 11)
                            .mapToObj(n -> JsonTrees.write(JsonTrees.object()
                                    .put("externalId", "00" + n)
                                    .put("userName", "u" + n)))
                            .toList());
        }
    }

    static Map<String, String> settings(String url, String token) {
        return Map.of(
                "connector", "scim", "url", url, "auth.type", "bearer", "auth.token", token, "http.retryDelay", "1ms");
    }

    @Override
    protected Map<String, String> wrongCredentials() {
        return settings(settings().getOrDefault("url", ""), "wrong-t0ken");
    }

    @Override
    protected List<Query> queries() {
        return List.of(Query.of("User"));
    }

    @Override
    protected List<WriteScenario> writeScenarios() {
        IntFunction<Map<String, ?>> row = n -> Map.of(
                "externalId",
                "N" + n,
                "userName",
                "new" + n,
                "familyName",
                "O'Neil, Jr.",
                "workEmail",
                "new" + n + "@example.com",
                "department",
                "Sales",
                "manager",
                "000");
        return List.of(WriteScenario.of(Query.of("User"), row, "department")
                .withOptions(Map.of("leavers", "delete"))
                .withRefusedRow(Map.of("externalId", "X", "userName", "U0")));
    }

    @Override
    protected Path settingsPage() {
        return Path.of("../../docs/reference/targets.md");
    }
}
