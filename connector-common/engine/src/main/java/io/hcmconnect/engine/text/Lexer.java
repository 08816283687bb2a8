package io.hcmconnect.engine.text;

import io.hcmconnect.spi.ConnectorException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in a user's text, with the tokens that filters, paths and select lists share. */
public final class Lexer {
    private static final int DEEPEST = 64;
    private static final int SHOWN = 30;

    private final String subject;
    private final String text;
    private int position;
    private int depth;

    /** @param subject what the text is, for error messages: "filter" */
    public Lexer(String subject, String text) {
        this.subject = subject;
        this.text = text;
    }

    public boolean atEnd() {
        skipSpace();
        return position == text.length();
    }

    public boolean sees(String symbol) {
        skipSpace();
        return text.startsWith(symbol, position);
    }

    public boolean take(String symbol) {
        boolean seen = sees(symbol);
        position += seen ? symbol.length() : 0;
        return seen;
    }

    /** Takes a whole word, in any letter case. */
    public boolean takeWord(String word) {
        skipSpace();
        int end = position + word.length();
        boolean seen = text.regionMatches(true, position, word, 0, word.length())
                && (end == text.length() || !(Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_'));
        position = seen ? end : position;
        return seen;
    }

    public void expect(String symbol) {
        if (!take(symbol)) {
            throw expected("'" + symbol + "'");
        }
    }

    public void expectEnd(String orElse) {
        if (!atEnd()) {
            throw expected(orElse);
        }
    }

    /** Takes what the pattern matches here, if it does. */
    public Optional<String> take(Pattern pattern) {
        skipSpace();
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        position = matcher.end();
        return Optional.of(matcher.group());
    }

    public String expect(Pattern pattern, String what) {
        return take(pattern).orElseThrow(() -> expected(what));
    }

    /** Takes text between two of these quotes, in which a doubled one stands for itself. */
    public Optional<String> takeQuoted(char quote) {
        String mark = String.valueOf(quote);
        if (!sees(mark)) {
            return Optional.empty();
        }
        int end = text.indexOf(quote, position + 1);
        while (end >= 0 && text.startsWith(mark, end + 1)) {
            end = text.indexOf(quote, end + 2);
        }
        if (end < 0) {
            throw expected("a closing " + mark + " for the text that starts");
        }
        String content = text.substring(position + 1, end).replace(mark + mark, mark);
        position = end + 1;
        return Optional.of(content);
    }

    /** Reads something inside brackets. */
    public <T> T nested(Supplier<T> reader) {
        if (++depth > DEEPEST) {
            throw ConnectorException.invalid("The " + subject + " is nested more than " + DEEPEST + " deep.");
        }
        T result = reader.get();
        depth--;
        return result;
    }

    /** Reads one or more items with commas between them. */
    public <T> List<T> separated(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (take(","));
        return items;
    }

    /** Reads one or more items with slashes between them. */
    public <T> List<T> steps(Supplier<T> step) {
        List<T> steps = new ArrayList<>();
        do {
            if (steps.size() == DEEPEST) {
                throw ConnectorException.invalid("A path cannot have more than " + DEEPEST + " steps.");
            }
            steps.add(step.get());
        } while (take("/"));
        return steps;
    }

    public ConnectorException expected(String what) {
        String place = atEnd()
                ? "at its end."
                : "at character %d: %s"
                        .formatted(position + 1, text.substring(position, Math.min(text.length(), position + SHOWN)));
        return ConnectorException.invalid("The %s needs %s %s".formatted(subject, what, place));
    }

    /** Where the next token starts. */
    public int mark() {
        skipSpace();
        return position;
    }

    /** The tokens taken since a {@link #mark}, as they were written. */
    public String since(int mark) {
        int end = position;
        while (end > mark && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(mark, end);
    }

    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }

    private void skipSpace() {
        while (position < text.length() && isSpace(text.charAt(position))) {
            position++;
        }
    }
}
