package io.hcmconnect.engine.write;

import io.hcmconnect.spi.query.Plan;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A row that would not be sent, as a note of a {@link Plan} names it.
 *
 * @param index its place in the input, from 0; the note counts from 1
 */
public record Refusal(long index, String reason) {
    private static final Pattern NOTE = Pattern.compile("Row (\\d{1,18}) would not be sent: (.*)", Pattern.DOTALL);

    /** Nothing for a note about anything else. */
    public static Optional<Refusal> in(String note) {
        Matcher parts = NOTE.matcher(note);
        return parts.matches()
                ? Optional.of(new Refusal(Long.parseLong(parts.group(1)) - 1, parts.group(2)))
                : Optional.empty();
    }

    String note() {
        return "Row " + (index + 1) + " would not be sent: " + reason;
    }
}
