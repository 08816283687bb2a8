package io.hcmconnect.acceptance.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No control on any page needs a mouse. */
@Tag("browser")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KeyboardIT {
    private Site site;
    private Browser browser;

    @BeforeAll
    void start() throws IOException {
        site = Site.demo();
        browser = site.visit(new Browser(), "builder", "flows");
    }

    @AfterEach
    void thePageRanCleanly() {
        assertThat(browser.errors()).isEmpty();
    }

    @AfterAll
    void stop() {
        try (Site server = site;
                Browser window = browser) {
            window.open("about:blank");
        }
    }

    @Test
    void thePagesThatWatch() {
        browser.open(site.url("flows/cost-centres")).enter("Run now").enter("Run");
        browser.sees("Finished", "Receipt of run").tabsThroughEveryControl();
        browser.enter("See the receipt").sees("builder (request)").tabsThroughEveryControl();
        browser.enter("Flows").sees("New flow").tabsThroughEveryControl();
        browser.enter("Runs").sees("Triggered by").tabsThroughEveryControl();
        browser.enter("Files").sees("Upload").tabsThroughEveryControl();
        browser.enter("Connections").sees("Check all").tabsThroughEveryControl();
        browser.enter("Activity").sees("Who did what").tabsThroughEveryControl();
    }

    @ParameterizedTest
    @ValueSource(strings = {"benefits-file", "cost-centres", "employee-delta"})
    void eachStepOfTheBuilder(String example) throws IOException {
        browser.open(site.url("build/" + example)).sees("No changes").tabsThroughEveryControl();
        browser.screenshots(example + "-Source");
        for (String step : List.of("Fields", "Filter", "Calculate", "Target", "Schedule", "File")) {
            browser.enter("Next: " + step).tabsThroughEveryControl().screenshots(example + "-" + step);
        }
    }
}
