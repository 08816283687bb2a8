package io.hcmconnect.formats.output;

import io.hcmconnect.engine.table.FieldFormat;
import io.hcmconnect.engine.text.AccentFolding;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fits a value to the file's encoding and its column's width, or refuses it. */
final class ValueFitter {
    /** What a reader sees as one character, such as a letter with its accents. */
    private static final Pattern CHARACTER = Pattern.compile("\\X");

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)");

    private final TextOutput text;

    ValueFitter(TextOutput text) {
        this.text = text;
    }

    /** The number that a value spells in plain digits, if it does. */
    static Optional<BigDecimal> number(String value) {
        return Optional.of(value.strip()).filter(NUMBER.asMatchPredicate()).map(BigDecimal::new);
    }

    /** No wider than the column, and padded unless that would add only spaces. */
    String fit(Column column, String value) {
        FieldFormat format = column.format();
        if (value.isEmpty()) {
            return value;
        }
        String fitted = format.impliedDecimals().isPresent() ? withoutDecimalMark(column, value) : value;
        if (!text.canHold(fitted)) {
            fitted = encodable(column, fitted);
        }
        if (format.width().isEmpty()) {
            return fitted;
        }
        int width = format.width().getAsInt();
        if (text.length(fitted) > width) {
            fitted = cut(column, fitted, width);
        }
        return format.pad() == ' ' ? fitted : pad(format, fitted, format.pad());
    }

    /** Fills the width. Zeros go after a sign, as in {@code -0012}. */
    String pad(FieldFormat format, String value, char pad) {
        String filler = String.valueOf(pad);
        String padding = filler.repeat((format.width().orElseThrow() - text.length(value)) / text.length(filler));
        if (format.align() == FieldFormat.Align.LEFT) {
            return value + padding;
        }
        int sign = pad == '0' && (value.startsWith("-") || value.startsWith("+")) ? 1 : 0;
        return value.substring(0, sign) + padding + value.substring(sign);
    }

    private static String withoutDecimalMark(Column column, String value) {
        int places = column.format().impliedDecimals().getAsInt();
        BigDecimal shifted = number(value)
                .orElseThrow(() -> column.refusal("has implied decimals, and its value is not a number."))
                .movePointRight(places);
        if (shifted.stripTrailingZeros().scale() > 0) {
            throw column.refusal("has more than %d decimals. Round it first.".formatted(places));
        }
        return shifted.toBigInteger().toString();
    }

    /** Folds only what the encoding lacks: in Windows-1252, Łukasz Muñoz is Lukasz Muñoz. */
    private String encodable(Column column, String value) {
        // A letter that is followed by its accent is the same text as the accented letter, which encodings do have.
        String composed = Normalizer.normalize(value, Normalizer.Form.NFC);
        return CHARACTER.matcher(composed).replaceAll(match -> {
            String character = match.group();
            if (text.canHold(character)) {
                return Matcher.quoteReplacement(character);
            }
            String folded = fold(character, composed.substring(match.end()));
            if (!column.format().folds() || !text.canHold(folded)) {
                throw column.refusal("holds the character U+%04X, which %s lacks.%s"
                        .formatted(
                                character.codePointAt(0),
                                text.charset(),
                                text.canHold(folded) ? " Set fold to write it without its accent." : ""));
            }
            return Matcher.quoteReplacement(folded);
        });
    }

    /** The next letter decides between Th and TH. */
    private static String fold(String character, String rest) {
        String next = !rest.isEmpty() && Character.isLowerCase(rest.charAt(0)) ? "a" : "A";
        String folded = AccentFolding.fold(character + next);
        return folded.substring(0, folded.length() - 1);
    }

    private String cut(Column column, String value, int width) {
        if (!column.format().cuts() || column.numeric()) {
            throw column.refusal("takes %d bytes, and its width is %d. %s"
                    .formatted(
                            text.length(value),
                            width,
                            column.numeric()
                                    ? "A number is never cut, so widen it."
                                    : "Widen it, or set cut to drop the end."));
        }
        Matcher character = CHARACTER.matcher(value);
        int end = 0;
        while (character.find() && text.length(value.substring(0, character.end())) <= width) {
            end = character.end();
        }
        return value.substring(0, end);
    }
}
