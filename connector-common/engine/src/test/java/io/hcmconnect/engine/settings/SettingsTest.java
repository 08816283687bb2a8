package io.hcmconnect.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.Setting.Kind;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final Setting URL = Setting.required("url", Kind.URL, "The address.");
    private static final Setting TYPE =
            Setting.defaulted("auth.type", Kind.TEXT, "password", "How.").oneOf("password", "jwt");
    private static final Setting PASSWORD =
            Setting.required("auth.password", Kind.SECRET, "The password.").onlyWhen(TYPE, "password");
    private static final Setting KEY =
            Setting.required("auth.key", Kind.FILE, "The key.").onlyWhen(TYPE, "jwt");
    private static final Setting RETRIES =
            Setting.defaulted("retries", Kind.INTEGER, "3", "Retries.").between(0, 9);
    private static final Setting TIMEOUT = Setting.defaulted("timeout", Kind.DURATION, "5m", "Timeout.");

    private static Settings read(Map<String, String> given) {
        return Settings.of(
                List.of(URL, TYPE, PASSWORD, KEY, RETRIES, TIMEOUT),
                new ConnectionContext(given, Path.of("conf"), Clock.systemUTC()));
    }

    @Test
    void typesValuesAndAppliesDefaults() {
        Settings settings = read(Map.of("url", " https://a.example ", "auth.type", "JWT", "auth.key", "k.pem"));

        assertThat(settings.text(TYPE)).isEqualTo("jwt");
        assertThat(settings.file(KEY)).isEqualTo(Path.of("conf", "k.pem"));
        assertThat(settings.duration(TIMEOUT)).isEqualTo(Duration.ofMinutes(5));
        assertThat(settings.has(PASSWORD)).isFalse();
    }

    @Test
    void aSecretKeepsItsSpacesAndNeverPrints() {
        Secret secret = read(Map.of("url", "http://127.0.0.1:1", "auth.password", " s3 "))
                .secret(PASSWORD);

        assertThat(secret.reveal()).isEqualTo(" s3 ");
        assertThat(secret.toString()).doesNotContain("s3");
    }

    @Test
    void reportsEveryMistakeAtOnce() {
        assertThatThrownBy(() -> read(Map.of(
                        "url",
                        "https://me:hunter2@a.example",
                        "auth.pasword",
                        "hunter2",
                        "auth.key",
                        "k",
                        "retries",
                        "10",
                        "timeout",
                        "30")))
                .hasMessageContainingAll(
                        "6 mistakes",
                        "Did you mean 'auth.password'?",
                        "'auth.password' is missing",
                        "'auth.key' applies only when auth.type is jwt",
                        "from 0 to 9",
                        "a duration such as")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"http://a.example", "http://127.0.0.1.a.example", "http://localhost.example", "ftp://localhost"})
    void refusesPlainHttpBeyondLoopback(String url) {
        assertThatThrownBy(() -> read(Map.of("url", url, "auth.password", "p"))).hasMessageContaining("loopback only");
    }
}
