package io.hcmconnect.flows.endpoint;

import io.hcmconnect.contract.ReferencePage;
import io.hcmconnect.wire.http.HttpSettings;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class EndpointReferenceTest {
    @Test
    void theManualListsEverySetting() throws IOException {
        ReferencePage page = ReferencePage.named("flows.md");
        page.verifySettings(
                "endpoint",
                HttpEndpoint.SETTINGS.stream()
                        .filter(setting -> !HttpSettings.ALL.contains(setting))
                        .toList());
        page.verifySettings("sftp", SftpLogin.SETTINGS);
        ReferencePage.named("connections.md").verifySettings("http", HttpSettings.ALL);
    }
}
