package io.hcmconnect.formats.input;

import io.hcmconnect.engine.limit.MeteredInput;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.table.FieldFormat;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Results;
import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a fixed-width file. Widths are bytes, as they are when a file is written. Every line must fill them
 * exactly, since one that is longer or shorter has a shifted column, is cut off, or is of another record type.
 */
final class FixedWidthRows implements CellRows {
    /** Older programs end a file with it. */
    private static final String END_OF_FILE = "\u001A";

    /** As vendors' specifications call the places that hold nothing of use. */
    private static final Pattern FILLER = Pattern.compile("(?i)filler\\d*");

    private final InputText text;
    private final Map<String, FieldFormat> fields;
    private final Set<String> columns;
    private final int width;
    private final boolean hasHeaderRecord;
    private final boolean hasTrailer;

    FixedWidthRows(InputText text, Map<String, FieldFormat> fields, boolean hasHeaderRecord, boolean hasTrailer) {
        if (" ".getBytes(text.charset()).length != 1) {
            throw ConnectorException.invalid("Fixed width needs an encoding in which a space is one byte.");
        }
        this.text = text;
        this.fields = fields;
        this.columns = new LinkedHashSet<>(fields.keySet());
        columns.removeIf(FILLER.asMatchPredicate());
        this.width = fields.values().stream().mapToInt(FixedWidthRows::width).sum();
        this.hasHeaderRecord = hasHeaderRecord;
        this.hasTrailer = hasTrailer;
    }

    @Override
    public CsvHeader header() {
        return CsvHeader.absent(',', List.copyOf(columns));
    }

    /** A line that is cut off is too short. */
    @Override
    public boolean endsClosed() {
        return true;
    }

    /** A header record and a trailer come whole, as one cell. */
    @Override
    public Results<CellRow> read() {
        return new AbstractResults<>() {
            private @Nullable MeteredInput bytes;
            private @Nullable BufferedReader reader;
            private @Nullable CellRow ahead;
            private long number;

            @Override
            protected @Nullable CellRow pull() {
                try {
                    boolean first = reader == null;
                    if (first) {
                        bytes = text.bytes();
                        reader = text.decoded(bytes);
                        ahead = nextLine();
                    }
                    CellRow line = ahead;
                    ahead = nextLine();
                    boolean whole = (first && hasHeaderRecord) || (ahead == null && hasTrailer);
                    return line == null || whole
                            ? line
                            : divided(line.line(), line.cells().get(0));
                } catch (IOException e) {
                    throw text.unreadable(e);
                }
            }

            private @Nullable CellRow nextLine() throws IOException {
                String line;
                do {
                    Objects.requireNonNull(bytes).nextRecord();
                    line = Objects.requireNonNull(reader).readLine();
                    number++;
                } while (line != null && (line.isBlank() || line.equals(END_OF_FILE)));
                return line == null ? null : new CellRow(number, List.of(line), List.of());
            }

            @Override
            protected void release() {
                try {
                    if (bytes != null) {
                        bytes.close();
                    }
                } catch (IOException e) {
                    throw text.unreadable(e);
                }
            }
        };
    }

    private CellRow divided(long number, String line) {
        byte[] bytes = line.getBytes(text.charset());
        if (bytes.length != width) {
            throw text.error(
                    number,
                    "it has %d bytes in %s, and 'widths' add up to %d. Check them, and 'encoding', 'header' and 'trailer'."
                            .formatted(bytes.length, text.charset(), width));
        }
        List<SheetCell> cells = new ArrayList<>();
        int start = 0;
        for (Map.Entry<String, FieldFormat> field : fields.entrySet()) {
            ByteBuffer part = ByteBuffer.wrap(bytes, start, width(field.getValue()));
            try {
                String padded = text.charset().newDecoder().decode(part).toString();
                if (columns.contains(field.getKey())) {
                    cells.add(cell(padded, field.getValue()));
                }
            } catch (CharacterCodingException e) {
                throw text.error(number, field.getKey() + " ends inside a character, so its column is shifted.");
            }
            start += width(field.getValue());
        }
        return CellRow.ofSheet(number, cells);
    }

    private static SheetCell cell(String padded, FieldFormat format) {
        String value = unpadded(padded.strip(), format);
        if (format.impliedDecimals().isEmpty() || value.isEmpty()) {
            return SheetCell.text(value);
        }
        String digits = NumberParser.withLeadingMinus(value);
        return digits.matches("[+-]?\\d+")
                ? SheetCell.number(new BigDecimal(digits)
                        .movePointLeft(format.impliedDecimals().getAsInt()))
                : SheetCell.lost(
                        value, "'%.40s', and a number with implied decimals has only digits.".formatted(value));
    }

    /** Zeros stay, since they may belong to an ID, and mean nothing in a number. */
    private static String unpadded(String value, FieldFormat format) {
        if (format.pad() == ' ' || Character.isDigit(format.pad())) {
            return value;
        }
        String pads = "(?:" + Pattern.quote(String.valueOf(format.pad())) + ")+";
        return value.replaceFirst(format.align() == FieldFormat.Align.LEFT ? pads + "$" : "^" + pads, "");
    }

    private static int width(FieldFormat format) {
        return format.width().orElseThrow();
    }
}
