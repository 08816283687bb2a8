package io.hcmconnect.engine.table;

import static io.hcmconnect.spi.SupportedFor.Audience.CLIENTS;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.SupportedFor;
import java.util.Optional;

/**
 * How the cells of a delimited file are kept apart.
 *
 * @param escape stands before a quote within a value, or without quoting before a delimiter. If there is none, a quote
 *     is doubled.
 */
@SupportedFor(CLIENTS)
public record CsvDialect(char delimiter, Quoting quoting, char quote, Optional<Character> escape, Formulas formulas) {
    public static final CsvDialect DEFAULT =
            new CsvDialect(',', Quoting.NEEDED, '"', Optional.empty(), Formulas.REFUSE);

    /** Which cells stand in quotes. */
    @SupportedFor(CLIENTS)
    public enum Quoting {
        /** Quote only the cells that a reader would otherwise split or trim. */
        NEEDED,
        ALWAYS,
        /** Those too that have a value, unless their field is a number. */
        TEXT,
        /** None. A value that a reader would split is a bad record. */
        NEVER
    }

    /** What becomes of text that a spreadsheet would run. CSV cannot both keep it true and mark it as text. */
    @SupportedFor(CLIENTS)
    public enum Formulas {
        /** It is a bad record. Plain words after a sign, such as {@code @Home Advisor}, are written as they are. */
        REFUSE,
        /** It gets an apostrophe before it, as do such words. For a file that only people open. */
        GUARD,
        /** It is written as it is. For a file that only programs read. */
        KEEP
    }

    public CsvDialect {
        escape = escape.filter(character -> character != quote);
        if (delimiter == quote || !isUsable(delimiter)) {
            throw ConnectorException.invalid("A delimiter is an ASCII character other than a quote or a line break.");
        } else if (!isUsable(quote)
                || escape.filter(own -> own == delimiter || !isUsable(own)).isPresent()) {
            throw ConnectorException.invalid(
                    "A quote or an escape is an ASCII character other than the delimiter or a line break.");
        }
    }

    public CsvDialect withDelimiter(char character) {
        return new CsvDialect(character, quoting, quote, escape, formulas);
    }

    public CsvDialect withQuoting(Quoting choice) {
        return new CsvDialect(delimiter, choice, quote, escape, formulas);
    }

    public CsvDialect withFormulas(Formulas choice) {
        return new CsvDialect(delimiter, quoting, quote, escape, choice);
    }

    private static boolean isUsable(char character) {
        return character != '\n' && character != '\r' && character < 128;
    }
}
