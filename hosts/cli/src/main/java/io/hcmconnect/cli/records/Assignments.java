package io.hcmconnect.cli.records;

import io.hcmconnect.spi.ConnectorException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values of an option that takes {@code NAME=VALUE} many times. */
public final class Assignments {
    private Assignments() {}

    /** A name that comes twice is refused: either value would be silently lost. */
    public static Map<String, String> parse(String option, List<String> texts) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String text : texts) {
            String[] parts = text.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank()) {
                throw ConnectorException.invalid("%s takes NAME=VALUE, not '%s'.".formatted(option, text));
            } else if (values.put(parts[0].strip(), parts[1]) != null) {
                throw ConnectorException.invalid("%s %s is given twice.".formatted(option, parts[0].strip()));
            }
        }
        return values;
    }
}
