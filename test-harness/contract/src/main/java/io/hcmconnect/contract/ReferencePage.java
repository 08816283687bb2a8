package io.hcmconnect.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.runtime.packaging.SettingsTable;
import io.hcmconnect.spi.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A Markdown page with tables that are generated from the code. Each stands between {@code <!-- settings: NAME -->} or
 * {@code <!-- table: NAME -->} and {@code <!-- end -->}. A stale table fails the test, or with {@code -Dhcm.updateDocs} is
 * rewritten.
 */
public record ReferencePage(Path file) {
    private static final String UPDATE = "hcm.updateDocs";
    private static final String END = "<!-- end -->";

    /** A page of this repository's reference, such as {@code cli.md}. */
    public static ReferencePage named(String name) {
        return new ReferencePage(Path.of(System.getProperty("hcm.root"), "docs/reference", name));
    }

    public void verifySettings(String name, List<Setting> settings) throws IOException {
        verify("settings: " + name, SettingsTable.markdown(settings));
    }

    public void verifyTable(String name, List<String> headings, List<List<String>> rows) throws IOException {
        verify("table: " + name, SettingsTable.markdown(headings, rows));
    }

    private void verify(String marker, String table) throws IOException {
        String page = Files.readString(file);
        String opening = "<!-- " + marker + " -->\n";
        assertThat(page).as("%s has a place for the table", file).containsSubsequence(opening, END);
        int start = page.indexOf(opening) + opening.length();
        int end = page.indexOf(END, start);
        String expected = "\n" + table + "\n";
        if (Boolean.getBoolean(UPDATE)) {
            Files.writeString(file, page.substring(0, start) + expected + page.substring(end));
        } else {
            assertThat(page.substring(start, end))
                    .as("'%s' in %s. Run mvn verify -D%s to rewrite it", marker, file, UPDATE)
                    .isEqualTo(expected);
        }
    }
}
