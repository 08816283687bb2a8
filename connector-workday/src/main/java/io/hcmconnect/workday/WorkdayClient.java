package io.hcmconnect.workday;

import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.engine.connection.ConnectionFile;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.workday.session.WorkdaySettings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/**
 * Workday for any Java program.
 *
 * <pre>{@code
 * try (var workday = WorkdayClient.open(Path.of("workday.yaml"));
 *         var staff = workday.query("Get_Workers").select("employeeId", "workEmail").stream(Contact.class)) {
 *     staff.forEach(directory::update);
 * }
 * }</pre>
 */
public final class WorkdayClient extends HcmClient {
    private WorkdayClient(ConnectionContext context) {
        super(new WorkdayConnector(), context);
    }

    /** Reads a connection file. Nothing is sent yet. */
    public static WorkdayClient open(Path connectionFile) {
        return new WorkdayClient(ConnectionFile.read(connectionFile).contextFor(WorkdayConnector.ID));
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The settings of a connection file, in code. {@link #build} checks them all at once. */
    public static final class Builder {
        private final Map<String, String> settings = new HashMap<>(Map.of("connector", WorkdayConnector.ID));
        private Clock clock = Clock.system(ZoneId.systemDefault());

        private Builder() {}

        public Builder url(String url) {
            return set(WorkdaySettings.URL, url);
        }

        public Builder tenant(String tenant) {
            return set(WorkdaySettings.TENANT, tenant);
        }

        public Builder version(String version) {
            return set(WorkdaySettings.VERSION, version);
        }

        public Builder password(String username, String password) {
            return auth(WorkdaySettings.PASSWORD_AUTH)
                    .set(WorkdaySettings.USERNAME, username)
                    .set(WorkdaySettings.PASSWORD, password);
        }

        public Builder refreshToken(String clientId, String clientSecret, String refreshToken) {
            return auth(WorkdaySettings.REFRESH_TOKEN_AUTH)
                    .set(WorkdaySettings.CLIENT_ID, clientId)
                    .set(WorkdaySettings.CLIENT_SECRET, clientSecret)
                    .set(WorkdaySettings.REFRESH_TOKEN, refreshToken);
        }

        public Builder jwt(String clientId, String username, Path privateKeyFile) {
            return auth(WorkdaySettings.JWT_AUTH)
                    .set(WorkdaySettings.CLIENT_ID, clientId)
                    .set(WorkdaySettings.USERNAME, username)
                    .set(WorkdaySettings.PRIVATE_KEY_FILE, privateKeyFile.toString());
        }

        /** Any setting, by its name in a connection file, such as {@code http.concurrency}. */
        public Builder setting(String name, String value) {
            settings.put(name, value);
            return this;
        }

        /** Several settings at once. */
        public Builder settings(Map<String, String> values) {
            settings.putAll(values);
            return this;
        }

        /** For {@code today} and {@code now} in filters, and for caches. */
        public Builder clock(Clock value) {
            clock = value;
            return this;
        }

        /** Nothing is sent yet. */
        public WorkdayClient build() {
            return new WorkdayClient(
                    ConnectionFile.of(settings).contextFor(WorkdayConnector.ID).withClock(clock));
        }

        private Builder auth(String type) {
            return set(WorkdaySettings.AUTH_TYPE, type);
        }

        private Builder set(Setting setting, String value) {
            return setting(setting.name(), value);
        }
    }
}
