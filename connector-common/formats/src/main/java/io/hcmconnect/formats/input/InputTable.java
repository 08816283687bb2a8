package io.hcmconnect.formats.input;

import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ValidationProblem;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Results;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV, fixed-width, Excel, JSON Lines or JSON array file. Opening reads the whole file, so whatever is malformed or ambiguous
 * is an {@code INVALID} {@link ConnectorException}, with its line, before any row is used. It holds nothing open.
 */
public final class InputTable {
    /** The CSV cell that stands for {@code null}. An empty cell stands for an absent value. */
    public static final String CLEAR = "<null>";

    private static final int MAX_ERRORS = 10;

    private final InputText text;
    private final RowSyntax syntax;
    private final RowCoercion typing;
    private final boolean vendorLayout;
    private long size;

    private InputTable(
            InputText text,
            Structure expected,
            boolean exact,
            RowSyntax.Ending byDefault,
            PickListValues options,
            Settings settings) {
        Optional<String> head = text.isWorkbook() ? Optional.empty() : Optional.of(text.head());
        boolean untitled = settings.has(InputSettings.WIDTHS) || settings.has(InputSettings.HEADER);
        boolean json = head.isPresent() && isJson(text.name(), head.get()) && !untitled;
        if (json && settings.has(InputSettings.TRAILER)) {
            throw ConnectorException.invalid(
                    text.name() + " is JSON, and only CSV or a workbook can have a 'trailer'.");
        }
        this.text = text;
        this.vendorLayout = untitled || settings.has(InputSettings.TRAILER);
        this.typing = new RowCoercion(text, expected, settings);
        this.syntax = json
                ? new JsonSyntax(text, head.orElseThrow(), expected, exact)
                : new CsvSyntax(text, head, expected, exact, settings);
        syntax.refuseIfCutOff(
                settings.optional(InputSettings.FINAL_LINE_BREAK, Settings::text)
                        .map(choice ->
                                choice.equals("required") ? RowSyntax.Ending.NOTHING_ELSE : RowSyntax.Ending.ANYTHING)
                        .orElse(byDefault),
                options);
        eachRow(row -> {
            size++;
            typing.observe(row);
        });
        eachRow(typing::type);
    }

    /**
     * Rows for an object: any of its fields may be there, and a CSV column that is none of them is a mistake. By default,
     * CSV must end with a line break, unless its last value shows that it is not cut off.
     *
     * @param name for messages; its extension, or else the first character, tells CSV from JSON
     * @param settings values of {@link InputSettings#ALL}
     */
    public static InputTable open(String name, ByteSource bytes, Structure expected, Settings settings) {
        return open(name, bytes, expected, PickListValues.NONE, settings);
    }

    /** The same, where a pick list can show that the last value is whole. */
    public static InputTable open(
            String name, ByteSource bytes, Structure expected, PickListValues options, Settings settings) {
        return new InputTable(
                new InputText(name, bytes, settings), expected, false, RowSyntax.Ending.WHOLE_VALUE, options, settings);
    }

    /** The same for text that a program has built in memory, and that so cannot have been cut off. */
    public static InputTable openWhole(String name, ByteSource bytes, Structure expected, Settings settings) {
        return new InputTable(
                new InputText(name, bytes, settings),
                expected,
                false,
                RowSyntax.Ending.ANYTHING,
                PickListValues.NONE,
                settings);
    }

    /** Rows with the given columns: a CSV file must have each of them, and other columns or members are left out. */
    public static InputTable open(String name, ByteSource bytes, List<Field> columns, Settings settings) {
        return new InputTable(
                new InputText(name, bytes, settings),
                Structure.of(name, columns),
                true,
                RowSyntax.Ending.LIKELY_VALUE,
                PickListValues.NONE,
                settings);
    }

    /**
     * The same for a file that was picked up with nobody to say that it is complete. By default, CSV must then end with
     * a line break, or with a value that shows it whole.
     */
    public static InputTable openUnattended(String name, ByteSource bytes, List<Field> columns, Settings settings) {
        return new InputTable(
                new InputText(name, bytes, settings),
                Structure.of(name, columns),
                true,
                RowSyntax.Ending.WHOLE_VALUE,
                PickListValues.NONE,
                settings);
    }

    private static boolean isJson(String name, String head) {
        if (name.matches("(?is).*\\.(json|jsonl|ndjson)")) {
            return true;
        } else if (head.isBlank()) {
            throw ConnectorException.invalid(name + " is empty.");
        }
        return Pattern.compile("\\s*+(\\[\\s*+[{\\]]|\\{\\s*+[\"}])")
                .matcher(head)
                .lookingAt();
    }

    private void eachRow(Consumer<RowSyntax.Raw> step) {
        List<ValidationProblem> found = new ArrayList<>();
        Consumer<ConnectorException> errors = error -> {
            if (found.size() < MAX_ERRORS) {
                found.addAll(error.problems());
            }
        };
        try (Results<RowSyntax.Raw> rows = syntax.rows(errors)) {
            while (found.size() < MAX_ERRORS && rows.hasNext()) {
                try {
                    step.accept(rows.next());
                } catch (ConnectorException e) {
                    if (e.kind() != ConnectorException.Kind.INVALID) {
                        throw e;
                    }
                    errors.accept(e);
                }
            }
        }
        if (!found.isEmpty()) {
            throw new ConnectorException(found);
        }
    }

    /** How many rows there are. */
    public long size() {
        return size;
    }

    /** Reads the file again from its start. */
    public Results<InputRow> rows() {
        Results<RowSyntax.Raw> raw = syntax.rows(error -> {
            throw error;
        });
        return new AbstractResults<>() {
            @Override
            protected @Nullable InputRow pull() {
                return raw.hasNext() ? typing.type(raw.next()) : null;
            }

            @Override
            protected void release() {
                raw.close();
            }
        };
    }

    /** Whether it was read with widths, a header or a trailer, none of which a {@link #writer} writes. */
    public boolean hasVendorLayout() {
        return vendorLayout;
    }

    /** Starts a file in this one's encoding, JSON for JSON and otherwise CSV, which reads back under its other settings. */
    public RejectedRowWriter writer(OutputStream out) throws IOException {
        return syntax.writer(new OutputStreamWriter(out, text.charset()));
    }
}
