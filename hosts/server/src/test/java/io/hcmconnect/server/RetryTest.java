package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RetryTest extends Served {
    private static final String WEEKLY = FLOW + "timeZone: UTC\nschedule: 0 13 * * 2\n";

    @BeforeEach
    void failOnce() throws IOException {
        write("staff.yaml", WEEKLY);
        settle();
        staff.goDown();
        after(Duration.ofHours(1));
    }

    @Test
    void theWaitDoublesAndOutlastsARestart() {
        List<String> times = new ArrayList<>();
        for (int minutes : List.of(1, 2, 4, 8, 16, 32, 60)) {
            times.add(retryAt().substring(11, 16));
            after(Duration.ofMinutes(minutes));
        }
        assertThat(times).containsExactly("13:01", "13:03", "13:07", "13:15", "13:31", "14:03", "15:03");

        start();
        staff.recover();
        after(Duration.ofMinutes(59));
        assertThat(sent).isEmpty();
        after(Duration.ofMinutes(1));
        assertThat(sent).hasSize(2);
        assertThat(retryAt()).isEmpty();
        assertThat(operator.get("/api/flows/staff").at("/nextRun")).isEqualTo("2026-03-17T13:00:00Z");
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTHENTICATION", "PERMISSION", "INVALID"})
    void aLastingFailureWaitsForTheSchedule(ConnectorException.Kind kind) {
        staff.tamper = items -> {
            throw new ConnectorException(kind, "The service is unavailable, or timed out. Try again.");
        };
        after(Duration.ofMinutes(1));
        after(Duration.ofHours(5));

        assertThat(staff.reads).hasValue(2);
        assertThat(retryAt()).isEmpty();
    }

    @Test
    void repeatsEndAfterADay() {
        after(Duration.ofDays(1));
        after(Duration.ofDays(1));

        assertThat(staff.reads).hasValue(2);
    }

    @Test
    void aRunOnRequestThatWorksMakesTheRepeatNeedlessAndAResendDoesNot() {
        staff.recover();
        operator.post("/api/flows/staff/resend", "{'ids':['001']}").is(200);
        assertThat(retryAt()).isNotEmpty();

        operator.post("/api/flows/staff/runs", "{}").is(200);
        after(Duration.ofMinutes(5));
        assertThat(sent).hasSize(3);
    }

    @Test
    void aRepeatGoesWithItsSchedule() throws IOException {
        write("staff.yaml", FLOW);
        after(Duration.ofSeconds(1));
        write("staff.yaml", WEEKLY);
        after(Duration.ofMinutes(5));

        assertThat(staff.reads).hasValue(1);
    }

    private void after(Duration time) {
        pass(time);
        settle();
    }

    private String retryAt() {
        return operator.get("/api/flows/staff").json().path("retryAt").asText();
    }
}
