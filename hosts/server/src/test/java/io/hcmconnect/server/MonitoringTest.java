package io.hcmconnect.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.server.monitor.LogFile;
import io.hcmconnect.spi.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class MonitoringTest extends Served {
    private static final int REQUESTS = 6;
    private static final String[] PRIVATE = {"Ada", "E-77", "operator", SECRET, PASSWORD, "127.0.0.1", "is down"};

    @BeforeEach
    void work() throws IOException {
        write("staff.yaml", FLOW + "timeZone: UTC\nschedule: 0 3 * * *\n");
        operator.post("/api/flows/staff/runs", "").is(200);
        pass(Duration.ofMinutes(1));
        staff.goDown();
        operator.post("/api/flows/staff/runs", "").is(502);
        operator.get("/api/flows/staff/why?key=E-77").is(200);
        operator.get("/api/flows/E-77").is(404);
        stranger.get("/api/Ada/" + SECRET).is(401);
        stranger.send("Ada", "/health", "").is(401);
        await(() -> lines("request").size() == REQUESTS);
    }

    @Test
    void onlyAnOperatorGetsMetricsAndTheyNameNobody() {
        stranger.get("/metrics").is(401);
        sender.get("/metrics").is(403);

        assertThat(metrics())
                .contains(
                        "hcm_runs_total{flow=\"staff\",status=\"complete\"} 1.0",
                        "hcm_runs_total{flow=\"staff\",status=\"failed\"} 1.0",
                        "hcm_runs_total{flow=\"staff\",status=\"held\"} 0.0",
                        "hcm_records_total{flow=\"staff\",outcome=\"created\"} 2.0",
                        "hcm_flow_failing{flow=\"staff\"} 1.0",
                        "hcm_flow_last_success_timestamp_seconds{flow=\"staff\"} 1.77314403E9",
                        "hcm_http_requests_seconds_count{method=\"GET\",route=\"/api/flows/{flow}\",status=\"404\"} 1")
                .doesNotContain(PRIVATE);
    }

    @Test
    void gaugesFollowTheFlowAndGoWithIt() throws IOException {
        assertThat(metrics()).contains("hcm_flow_paused{flow=\"staff\"} 0.0", "hcm_flow_next_run");
        operator.send("PUT", "/api/flows/staff/pause", "").is(200);
        assertThat(metrics()).contains("hcm_flow_paused{flow=\"staff\"} 1.0").doesNotContain("hcm_flow_next_run");

        Files.delete(folder.resolve("staff.yaml"));
        assertThat(metrics()).doesNotContain("staff");
    }

    @Test
    @Tag("servers")
    void prometheusOwnToolFindsNoFault() throws IOException, InterruptedException {
        Process promtool = new ProcessBuilder("promtool", "check", "metrics")
                .redirectErrorStream(true)
                .start();
        try (OutputStream in = promtool.getOutputStream()) {
            in.write(metrics().getBytes(UTF_8));
        }

        assertThat(promtool.getInputStream()).asString(UTF_8).isEmpty();
        assertThat(promtool.waitFor()).isZero();
    }

    @Test
    void theLogHasEachRequestAndRunAndNamesNobody() {
        assertThat(lines("request"))
                .extracting(line -> words(line, "method", "route", "status"))
                .containsExactlyInAnyOrder(
                        "POST /api/flows/{flow}/runs 200",
                        "POST /api/flows/{flow}/runs 502",
                        "GET /api/flows/{flow}/why 200",
                        "GET /api/flows/{flow} 404",
                        "GET other 401",
                        "other /health 401");
        assertThat(lines("run"))
                .extracting(line -> words(line, "time", "level", "flow", "run", "status", "counts/created", "failure"))
                .containsExactly(
                        "2026-03-10T12:00:30Z info staff 1 complete 2 ",
                        "2026-03-10T12:01:30Z error staff 2 failed 0 unavailable");
        assertThat(String.join("\n", jsonLog)).doesNotContain(PRIVATE);
    }

    @Test
    void theLogFileCanBeRotatedByMovingIt() throws IOException {
        Path file = folder.resolve("hcm.log");
        new LogFile(file).accept("1");
        LogFile restarted = new LogFile(file);
        restarted.accept("2");
        Path rotated = Files.move(file, folder.resolve("hcm.log.1"));
        restarted.accept("3");

        assertThat(rotated).hasContent("1\n2\n");
        assertThat(file).hasContent("3\n");
        assertThatThrownBy(() -> new LogFile(folder.resolve("none/hcm.log"))).hasMessageContaining("hcm.log");
    }

    private String metrics() {
        return operator.get("/metrics").is(200).text();
    }

    private List<JsonNode> lines(String event) {
        return jsonLog.stream()
                .map(line -> JsonTrees.read(Json.of(line)))
                .filter(line -> line.path("event").asText().equals(event))
                .toList();
    }

    private static String words(JsonNode line, String... paths) {
        return String.join(
                " ",
                List.of(paths).stream()
                        .map(path -> line.at("/" + path).asText())
                        .toList());
    }
}
