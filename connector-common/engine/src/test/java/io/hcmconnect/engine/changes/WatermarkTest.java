package io.hcmconnect.engine.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.spi.ConnectorException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatermarkTest {
    private final Watermark mark =
            new Watermark("feed", Instant.parse("2026-03-01T10:00:00.123Z"), Map.of("more", "x"));

    @Test
    void itIsReadBackAsItWasWritten() {
        assertThat(Watermark.of("feed", mark.checkpoint(Optional.empty()).cursor()))
                .isEqualTo(mark);
    }

    @ParameterizedTest
    @ValueSource(strings = {"version", "feed", "watermark"})
    void aCursorThatCannotBeTrustedAsksForANewBaseline(String name) {
        Map<String, String> cursor =
                new HashMap<>(mark.checkpoint(Optional.empty()).cursor());
        cursor.put(name, "other");

        assertThatThrownBy(() -> Watermark.of("feed", cursor))
                .isInstanceOfSatisfying(
                        ConnectorException.class,
                        e -> assertThat(e.kind()).isEqualTo(ConnectorException.Kind.BASELINE_NEEDED));
    }
}
