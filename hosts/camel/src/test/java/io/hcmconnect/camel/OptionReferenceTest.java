package io.hcmconnect.camel;

import io.hcmconnect.contract.ReferencePage;
import io.hcmconnect.spi.Setting;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class OptionReferenceTest {
    private final ReferencePage page = ReferencePage.named("camel.md");

    @Test
    void theManualListsEveryOptionOnce() throws IOException {
        page.verifySettings("query", QueryCall.OPTIONS);
        page.verifySettings("write", besidesThoseOfAQuery(WriteCall.OPTIONS));
        page.verifySettings("changes", besidesThoseOfAQuery(FeedEndpointOptions.OPTIONS));
    }

    private static List<Setting> besidesThoseOfAQuery(List<Setting> options) {
        return options.stream()
                .filter(option -> !QueryCall.OPTIONS.contains(option))
                .toList();
    }
}
