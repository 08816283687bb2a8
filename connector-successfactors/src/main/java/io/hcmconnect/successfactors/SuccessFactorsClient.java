package io.hcmconnect.successfactors;

import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.engine.connection.ConnectionFile;
import io.hcmconnect.spi.ConnectionContext;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/**
 * Reads a SuccessFactors tenant from any Java program.
 *
 * <pre>{@code
 * try (var sf = SuccessFactorsClient.open(Path.of("successfactors.yaml"));
 *         var emails = sf.query("PerEmail").where(field("personIdExternal").in(ids)).stream()) {
 *     emails.forEach(System.out::println);
 * }
 * }</pre>
 */
public final class SuccessFactorsClient extends HcmClient {
    private SuccessFactorsClient(ConnectionContext context) {
        super(new SuccessFactorsConnector(), context);
    }

    /** Reads a connection file, and sends nothing yet. */
    public static SuccessFactorsClient open(Path connectionFile) {
        return new SuccessFactorsClient(ConnectionFile.read(connectionFile).contextFor(SuccessFactorsConnector.ID));
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Gathers the settings that a connection file would hold. */
    public static final class Builder {
        private final Map<String, String> settings = new HashMap<>(Map.of("connector", SuccessFactorsConnector.ID));
        private Clock clock = Clock.system(ZoneId.systemDefault());

        private Builder() {}

        public Builder url(String url) {
            return setting(SuccessFactorsSettings.URL.name(), url);
        }

        public Builder companyId(String companyId) {
            return setting(SuccessFactorsSettings.COMPANY_ID.name(), companyId);
        }

        /** @param clientId the OAuth client's API key */
        public Builder oauth(String clientId, String userId, Path privateKeyFile) {
            return setting(SuccessFactorsSettings.AUTH_TYPE.name(), SuccessFactorsSettings.OAUTH)
                    .setting(SuccessFactorsSettings.CLIENT_ID.name(), clientId)
                    .setting(SuccessFactorsSettings.USER_ID.name(), userId)
                    .setting(SuccessFactorsSettings.KEY_FILE.name(), privateKeyFile.toString());
        }

        public Builder password(String username, String password) {
            return setting(SuccessFactorsSettings.AUTH_TYPE.name(), SuccessFactorsSettings.BY_PASSWORD)
                    .setting(SuccessFactorsSettings.USERNAME.name(), username)
                    .setting(SuccessFactorsSettings.PASSWORD.name(), password);
        }

        /** The language of pick-list labels, such as {@code de_DE}. */
        public Builder locale(String locale) {
            return setting(SuccessFactorsSettings.LOCALE.name(), locale);
        }

        /** Any setting, by its name in a connection file, such as {@code http.concurrency}. */
        public Builder setting(String name, String value) {
            settings.put(name, value);
            return this;
        }

        public Builder settings(Map<String, String> values) {
            settings.putAll(values);
            return this;
        }

        public Builder clock(Clock value) {
            clock = value;
            return this;
        }

        /** Checks the settings, and sends nothing yet. */
        public SuccessFactorsClient build() {
            return new SuccessFactorsClient(ConnectionFile.of(settings)
                    .contextFor(SuccessFactorsConnector.ID)
                    .withClock(clock));
        }
    }
}
