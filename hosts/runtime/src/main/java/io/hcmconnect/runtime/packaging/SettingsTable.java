package io.hcmconnect.runtime.packaging;

import io.hcmconnect.spi.Setting;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Declared settings as people read them. */
public final class SettingsTable {
    private SettingsTable() {}

    /** A Markdown table, with a line break after each row. */
    public static String markdown(List<Setting> settings) {
        return markdown(
                List.of("Setting", "Value", "Default", "Meaning"),
                settings.stream()
                        .map(setting -> List.of(
                                "`" + setting.name() + "`", values(setting), fallback(setting), meaning(setting)))
                        .toList());
    }

    /** The same for any other declarations. */
    public static String markdown(List<String> headings, List<List<String>> rows) {
        return line(headings) + "|---".repeat(headings.size()) + "|\n"
                + rows.stream().map(SettingsTable::line).collect(Collectors.joining());
    }

    private static String line(List<String> cells) {
        return cells.stream()
                .map(cell -> cell.replace("|", "\\|").replace('\n', ' '))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String fallback(Setting setting) {
        return setting.defaultValue().map(value -> "`" + value + "`").orElse(setting.required() ? "required" : "");
    }

    /** What the setting takes: its choices, its range or its kind. */
    public static String values(Setting setting) {
        if (!setting.choices().isEmpty()) {
            return (setting.kind() == Setting.Kind.LIST ? "list of " : "") + String.join(", ", setting.choices());
        }
        return setting.range()
                .map(range -> range.min() + " to " + range.max())
                .orElse(setting.kind().name().toLowerCase(Locale.ROOT));
    }

    /** The description, and when the setting applies. */
    public static String meaning(Setting setting) {
        return setting.description()
                + setting.condition()
                        .map(when -> " Only when " + when.setting() + " is " + String.join(" or ", when.values()) + ".")
                        .orElse("");
    }
}
