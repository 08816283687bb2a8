package io.hcmconnect.camel;

import io.hcmconnect.contract.ReferencePage;
import io.hcmconnect.formats.input.InputSettings;
import io.hcmconnect.spi.Setting;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class OptionReferenceTest {
    private final ReferencePage page = ReferencePage.named("camel.md");

    @Test
    void theManualListsEveryOptionOnce() throws IOException {
        page.verifySettings("query", QueryCall.OPTIONS);
        page.verifySettings("write", without(without(WriteCall.OPTIONS, QueryCall.OPTIONS), InputSettings.ALL));
        page.verifySettings("changes", without(FeedEndpointOptions.OPTIONS, QueryCall.OPTIONS));
    }

    private static List<Setting> without(List<Setting> options, List<Setting> listedElsewhere) {
        return options.stream()
                .filter(option -> !listedElsewhere.contains(option))
                .toList();
    }
}
