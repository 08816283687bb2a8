package io.hcmconnect.ldap;

import io.hcmconnect.contract.ConnectorContract;
import io.hcmconnect.contract.ConnectorTester;
import io.hcmconnect.contract.WriteScenario;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.servers.DirectoryServer;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** The contract suite, for any server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DirectoryContract extends ConnectorContract {
    private DirectoryServer server;

    abstract DirectoryServer start();

    @BeforeAll
    void startWithSomeAccounts() {
        server = start();
        try (ConnectorTester tester = ConnectorTester.of(new LdapConnector(), settings())) {
            tester.write(
                    WriteRequest.of(server.accountClass(), Action.CREATE),
                    IntStream.range(9000, 9006)
                            .mapToObj(n -> JsonTrees.write(JsonTrees.mapper().valueToTree(row(n))))
                            .toList());
        }
    }

    @AfterAll
    void stop() {
        server.close();
    }

    private Map<String, ?> row(int n) {
        String id = settings().getOrDefault("idAttribute", "employeeID");
        return Map.of(
                id,
                "E" + n,
                server.loginAttribute(),
                "user" + n,
                "cn",
                "User " + n,
                "sn",
                "O'Neil, Jr.",
                "title",
                "Clerk");
    }

    @Override
    protected Map<String, String> settings() {
        return server.settings();
    }

    @Override
    protected Map<String, String> wrongCredentials() {
        Map<String, String> wrong = new HashMap<>(settings());
        wrong.put("auth.password", "not-the-password");
        return wrong;
    }

    @Override
    protected List<Query> queries() {
        return List.of(Query.of(server.accountClass()));
    }

    @Override
    protected Path settingsPage() {
        return Path.of(System.getProperty("hcm.root"), "docs/reference/targets.md");
    }

    /** By default a delete only takes an account out of the active ones. */
    @Override
    protected List<WriteScenario> writeScenarios() {
        Query all = Query.of(server.accountClass());
        Map<String, Object> nowhere = new HashMap<>(row(9999));
        nowhere.put("container", "No such unit");
        return List.of(
                WriteScenario.of(all.withFilter(Filter.field("active").eq(true)), this::row, "title")
                        .withRefusedRow(nowhere),
                WriteScenario.of(all, this::row, "title").withOptions(Map.of("leavers", "delete")));
    }
}
