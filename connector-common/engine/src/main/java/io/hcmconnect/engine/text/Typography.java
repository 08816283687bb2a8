package io.hcmconnect.engine.text;

import java.util.Optional;
import java.util.regex.Pattern;

/** What a word processor or a web page puts in place of quotes and spaces. No advice quotes the text. */
public final class Typography {
    private static final String CURLY = "[‘’‚“”„]";
    private static final String BLANK = "[[\\p{Zs}\\p{Cf}]&&[^ ]]";
    private static final Pattern ANY_CURLY = Pattern.compile(CURLY);
    private static final Pattern ANY_BLANK = Pattern.compile(BLANK);
    private static final Pattern AT_THE_EDGE =
            Pattern.compile("^" + CURLY + "|^" + BLANK + "|" + BLANK + "$|:" + BLANK);

    private Typography() {}

    /** For text that could not be parsed: a sentence on the likely cause, if it holds such a character. */
    public static Optional<String> advice(String text) {
        if (ANY_BLANK.matcher(text).find()) {
            return Optional.of("It has a no-break space or an invisible character: type a plain space, or remove it.");
        }
        return ANY_CURLY.matcher(text).find()
                ? Optional.of("It has curly quotes: type straight ones.")
                : Optional.empty();
    }

    /** The same for a value without quotes, if such a character stands where a quote or a space was meant. */
    public static Optional<String> adviceOnBare(String value) {
        return AT_THE_EDGE.matcher(value).results().findFirst().flatMap(found -> advice(found.group()));
    }
}
