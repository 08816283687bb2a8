package io.hcmconnect.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.runtime.packaging.SettingsTable;
import io.hcmconnect.spi.Descriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Markdown page with a generated table between {@code <!-- settings: ID -->} and {@code <!-- end -->}. */
record SettingsPage(Path file) {
    private static final String UPDATE = "hcm.updateDocs";

    void verify(Descriptor descriptor) throws IOException {
        String page = Files.readString(file);
        String opening = "<!-- settings: " + descriptor.id() + " -->\n";
        String closing = "<!-- end -->";
        assertThat(page).as("%s has a place for the settings", file).containsSubsequence(opening, closing);
        int start = page.indexOf(opening) + opening.length();
        int end = page.indexOf(closing, start);
        String table = "\n" + SettingsTable.markdown(descriptor.settings()) + "\n";
        if (Boolean.getBoolean(UPDATE)) {
            Files.writeString(file, page.substring(0, start) + table + page.substring(end));
        } else {
            assertThat(page.substring(start, end))
                    .as("The settings in %s. Run mvn verify -D%s to rewrite them", file, UPDATE)
                    .isEqualTo(table);
        }
    }
}
