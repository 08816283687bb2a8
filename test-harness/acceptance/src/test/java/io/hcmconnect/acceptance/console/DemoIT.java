package io.hcmconnect.acceptance.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("browser")
class DemoIT {
    private static final List<String> STEPS = List.of("Fields", "Filter", "Calculate", "Target", "Schedule", "File");

    @Test
    void everyExampleGoesThroughEachStepAndIsSavedWithOnlyTheEdit() throws IOException {
        try (Site site = Site.demo();
                Browser browser = new Browser();
                Stream<Path> files = Files.list(site.folder())) {
            List<Path> examples =
                    files.filter(file -> file.toString().endsWith(".yaml")).toList();
            assertThat(examples).hasSizeGreaterThan(5);
            site.visit(browser, "builder", "flows");

            for (Path example : examples) {
                String text = Files.readString(example);
                browser.click(example.getFileName().toString().replace(".yaml", ""))
                        .click("Edit")
                        .sees("No changes")
                        .type("Description", "Edited");
                STEPS.forEach(step -> browser.click("Next: " + step).settles());
                browser.sees("Ready to save")
                        .click("Save")
                        .click("Confirm and save")
                        .sees("Run now")
                        .click("Flows");

                assertThat(example)
                        .content()
                        .isEqualTo(text.replaceFirst("(?m)^description: .*", "description: Edited"));
            }
            assertThat(browser.errors()).isEmpty();
        }
    }
}
