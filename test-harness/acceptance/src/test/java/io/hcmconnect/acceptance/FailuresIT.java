package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each failure gives one message and its exit code, and leaves no file. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FailuresIT {
    private static final List<String> QUICK_JVM = List.of("-XX:TieredStopAtLevel=1");
    private static final String PAGE = "Get_Workers_Request";

    @TempDir
    Path folder;

    @TempDir
    Path outputs;

    private final WorkdayTenant tenant = WorkdayTenant.start(Company.of(100));

    @AfterEach
    void leavesNoFile() {
        tenant.close();
        assertThat(outputs).isEmptyDirectory();
    }

    private Run query(Map<String, String> changes, String select) throws IOException {
        Map<String, String> settings = new HashMap<>(changes);
        settings.put("http.retryDelay", "1ms");
        Path connection = Built.connection(folder, tenant, settings);
        return Run.hcm(
                "query",
                connection,
                "Get_Workers",
                "--select",
                select,
                "--page-size",
                10,
                "--output",
                outputs.resolve("out.csv"));
    }

    @Test
    void aWrongPassword() throws IOException {
        Run run = query(Map.of("auth.password", "hunter2"), "employeeId");

        run.failsWith(1, "password");
        assertThat(run.err()).doesNotContain("hunter2");
    }

    @Test
    void anUnknownField() throws IOException {
        query(Map.of(), "employeeId,workEmial").failsWith(2, "workEmial", "'workEmail'");
        assertThat(tenant.requests().containing(PAGE)).isEmpty();
    }

    @Test
    void aClosedPort() throws IOException {
        tenant.close();
        query(Map.of(), "employeeId").failsWith(1, tenant.url().getAuthority());
    }

    @Test
    void aCutOffReply() throws IOException {
        tenant.faults().on(PAGE).when(count -> count > 2, Fault.cutOff());

        query(Map.of(), "employeeId").failsWith(1, "cut off");
        assertThat(tenant.faults().injected()).isPositive();
    }

    @Test
    void severalValuesForOneCell() throws IOException {
        query(Map.of(), "Worker_Data/Employment_Data/Worker_Job_Data/Position_Data/Business_Title")
                .failsWith(1, "several values");
    }

    @Test
    void aSignalToStop() throws Exception {
        CountDownLatch midway = new CountDownLatch(1);
        tenant.faults().on(PAGE).nth(2, Fault.before(midway::countDown));
        tenant.faults().on(PAGE).when(count -> count > 2, Fault.stall(Duration.ofMinutes(10)));
        Path connection = Built.connection(folder, tenant, Map.of());
        Process process = Built.hcm(
                        QUICK_JVM, "query", connection, "Get_Workers", "--page-size", 10, "-o", outputs.resolve("out"))
                .start();

        boolean reached = midway.await(90, TimeUnit.SECONDS);
        String[] drafts = outputs.toFile().list();
        process.toHandle().destroy();

        Built.finish(process).failsWith(143, "Interrupted");
        assertThat(reached).isTrue();
        assertThat(drafts).singleElement().asString().endsWith(".part");
    }

    @Test
    void aClosedPipe() throws Exception {
        Process process = Built.hcm(QUICK_JVM, "query", Built.connection(folder, tenant, Map.of()), "Get_Workers")
                .start();
        try (BufferedReader out = process.inputReader()) {
            assertThat(out.readLine()).startsWith("{");
        }

        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        new Run(process.waitFor(), "", err).failsWith(1, "Cannot write the output");
    }

    @Test
    void simulateServesUntilItIsStopped() throws Exception {
        Process process = Built.hcm(QUICK_JVM, "simulate", "--workers", 10, "--dir", outputs)
                .start();
        try {
            assertThat(process.errorReader().readLine()).startsWith("Serving 10 workers");
            Run.hcm("check", outputs.resolve("workday.yaml")).exits(0);
            Run.hcm("check", outputs.resolve("successfactors.yaml")).exits(0);
        } finally {
            process.toHandle().destroy();
        }
        assertThat(Built.finish(process).out()).contains("connector: workday", "connector: successfactors");
    }
}
