package io.hcmconnect.workday;

import static io.hcmconnect.workday.Tenants.failure;
import static io.hcmconnect.workday.Tenants.keys;
import static io.hcmconnect.workday.Tenants.wids;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignInTest {
    private final WorkdayTenant tenant = Tenants.start(60);

    @TempDir
    private Path directory;

    @AfterEach
    void close() {
        tenant.close();
    }

    private static QueryBuilder workers(WorkdayClient workday) {
        return workday.query("Get_Workers").select("Worker_Reference").pageSize(5);
    }

    private List<String> failedChecks(String... settings) {
        try (WorkdayClient workday = Tenants.client(tenant, settings)) {
            return workday.check().stream()
                    .filter(finding -> finding.status() == ConnectionCheck.Status.FAILED)
                    .map(ConnectionCheck.Finding::subject)
                    .toList();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/,ISU_Sync,44",
        "/ccx/service/acme/,ISU_Sync@acme,44.0",
        "/ccx/service,ISU_Sync@ACME,V44.0",
        "/ccx/service/acme/Staffing/v31.2?wsdl,ISU_Sync,v44.0"
    })
    void takesSettingsAsPeoplePasteThem(String path, String user, String version) {
        String url = tenant.connectionSettings().get("url") + path;

        assertThat(failedChecks("url", url, "auth.username", user, "version", version))
                .isEmpty();
        assertThat(tenant.requests().all()).allMatch(request -> request.path().endsWith("/v44.0"));
    }

    @Test
    void opensAConnectionFile() throws IOException {
        Path file = Files.writeString(directory.resolve("workday.yaml"), """
                connector: workday
                url: %s/ccx/service/acme/Human_Resources/v44.0
                schemaLifetime: 0s
                auth: {username: ISU_Sync, password: %s}
                """.formatted(
                        tenant.connectionSettings().get("url"), WorkdayTenant.PASSWORD));

        try (WorkdayClient workday = WorkdayClient.open(file)) {
            assertThat(keys(workers(workday))).isEqualTo(wids(tenant));
        }
    }

    @Test
    void wrongSettingsAreNamed() {
        assertThat(failure(Kind.INVALID, () -> Tenants.client(tenant, "version", "latest", "tenant", "a/b")))
                .hasMessageContainingAll("'version'", "'tenant'");
        assertThat(failure(Kind.INVALID, () -> Tenants.client(tenant, "url", "https://wd.example/ccx/service/other")))
                .hasMessageContainingAll("other", "acme");
    }

    @Test
    void theCheckNamesWhatIsWrong() throws IOException {
        String closed;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = "http://127.0.0.1:" + socket.getLocalPort();
        }
        assertThat(failedChecks("url", closed)).containsExactly("host");
        assertThat(failedChecks("auth.password", "wrong")).containsExactly("credentials");
        assertThat(failedChecks("version", "v99.0")).containsExactly("version");
        tenant.quirks().forbid("Get_Workers");
        assertThat(failedChecks()).containsExactly("permission");
    }

    @Test
    void aWrongPasswordIsSentOnce() {
        try (WorkdayClient workday = Tenants.client(tenant, "auth.password", "not-the-Pa55word")) {
            for (int i = 0; i < 3; i++) {
                assertThat(failure(Kind.AUTHENTICATION, workers(workday)::list))
                        .hasMessageNotContaining("not-the-Pa55word");
            }
        }
        assertThat(tenant.account().refusals()).isOne();
    }

    @Test
    void aWrongPasswordIsSentOnceByPartsThatRunSideBySide() {
        tenant.faults().on("Get_Workers_Request").always(Fault.stall(Duration.ofMillis(300)));
        try (WorkdayClient workday = Tenants.client(tenant, "auth.password", "wrong")) {
            failure(
                    Kind.AUTHENTICATION,
                    workers(workday)
                            .where(Filter.field("Employee_ID")
                                    .in(IntStream.range(0, 2000).boxed().toList()))
                            .option("As_Of_Effective_Date", "2026-03-01")
                            .option("As_Of_Entry_DateTime", Tenants.NOW)::list);
        }
        assertThat(tenant.requests().containing("UsernameToken")).hasSize(1);
    }

    @Test
    void aSecondCommandDoesNotFetchTheWsdlAgain() {
        for (int i = 0; i < 2; i++) {
            try (WorkdayClient workday = WorkdayClient.builder()
                    .url(tenant.connectionSettings().get("url"))
                    .tenant("acme")
                    .version("v44.0")
                    .password(WorkdayTenant.USER, WorkdayTenant.PASSWORD)
                    .build()) {
                assertThat(keys(workers(workday))).isEqualTo(wids(tenant));
            }
        }
        // None at all, if an earlier run had the same port.
        assertThat(tenant.requests().containing("wsdl")).hasSizeLessThan(2);
    }

    @Test
    void allThreadsShareOneRenewal() {
        tenant.faults().on("Get_Workers_Request").nth(3, Fault.before(tenant.account()::revokeTokens));

        try (WorkdayClient workday = Tenants.client(tenant.refreshTokenSettings())) {
            assertThat(keys(workers(workday))).isEqualTo(wids(tenant));
        }
        assertThat(tenant.account().tokensIssued()).isEqualTo(2);
        assertThat(tenant.requests().containing("UsernameToken")).isEmpty();
    }

    @Test
    void aWrongRefreshTokenIsSentOnce() {
        try (WorkdayClient workday = Tenants.client(tenant.refreshTokenSettings(), "auth.refreshToken", "stale")) {
            failure(Kind.AUTHENTICATION, workers(workday)::list);
            failure(Kind.AUTHENTICATION, workers(workday)::list);
        }
        assertThat(tenant.requests().containing("oauth2")).hasSize(1);
    }

    @Test
    void signsInByJwt() throws IOException {
        Path key = directory.resolve("key.pem");
        Map<String, String> settings = tenant.jwtSettings(key);

        try (WorkdayClient workday = WorkdayClient.builder()
                .url(settings.get("url"))
                .tenant("acme")
                .version("v44.0")
                .jwt(WorkdayTenant.CLIENT_ID, "ISU_Sync@acme", key)
                .setting("schemaLifetime", "0s")
                .clock(tenant.company().clock())
                .build()) {
            assertThat(keys(workers(workday))).isEqualTo(wids(tenant));
        }
    }
}
