package io.hcmconnect.cli.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.table.ArrayHandling;
import io.hcmconnect.engine.table.CsvDialect;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.flows.pgp.PgpNames;
import io.hcmconnect.flows.pgp.PgpWriter;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Document;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that prints records. */
public final class OutputOptions {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            order = 50,
            description =
                    "jsonl, csv, fixed, xlsx, xml or table. Default: what --output's name ends in; otherwise table on a terminal, and jsonl elsewhere.")
    private @Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            order = 51,
            description = "Write here. The file appears only when it is complete.")
    private @Nullable Path file;

    @Option(
            names = "--rows",
            paramLabel = "PATH",
            order = 52,
            description = "Write one row for each member of this repeating path.")
    private @Nullable String rows;

    @Option(
            names = "--repeats",
            paramLabel = "HOW",
            order = 53,
            description = "Where a cell has several values: error (the default), first or joined.")
    private ArrayHandling repeats = ArrayHandling.ERROR;

    @Mixin
    private LayoutOptions layoutOptions = new LayoutOptions();

    @Mixin
    private EncryptOptions encryptOptions = new EncryptOptions();

    /** Whether the user chose nothing, and reads the result on the screen. */
    public boolean isGlance(Terminal terminal) {
        return format == null && rows == null && isScreen(terminal);
    }

    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /** Whether each record goes to standard output as it is, on a line of its own. */
    public boolean isPlainLines(Terminal terminal) {
        return file == null
                && rows == null
                && !encryptOptions.isGiven()
                && layoutOptions
                        .layout(format(terminal))
                        .withCsv(CsvDialect.DEFAULT)
                        .equals(Layout.of(Format.JSONL));
    }

    boolean isScreen(Terminal terminal) {
        return file == null && terminal.outIsScreen() && !encryptOptions.isGiven();
    }

    /** Checks the options, and makes the file's draft. */
    public RecordOutput open(Terminal terminal, Structure shape, List<String> select) {
        return open(terminal, file(), shape, select, "");
    }

    /**
     * The same under a name of the caller's, for records that are wrapped in something.
     *
     * @param wrapper the path to the record, ending in a slash
     */
    public RecordOutput open(
            Terminal terminal, Optional<Path> path, Structure shape, List<String> select, String wrapper) {
        if (format == Format.XLSX && path.isEmpty()) {
            throw ConnectorException.invalid("A workbook needs a file. Name it with --output.");
        }
        Layout layout = layoutOptions
                .layout(format(terminal))
                .withRepeats(repeats)
                .withWidth(isScreen(terminal) ? terminal.width() : Integer.MAX_VALUE);
        if (rows != null) {
            layout = layout.withRows(FieldPath.parse(wrapper + rows));
        }
        Optional<PgpWriter> pgp = encryptOptions.writer(path.map(Path::toString).orElse(""), terminal);
        return RecordOutput.open(terminal, path, pgp, layout, shape, select);
    }

    /** Prints a finished list of flat records. */
    public void print(Terminal terminal, List<ObjectNode> records, String... columns) {
        Structure shape = Structure.of(
                "", Stream.of(columns).map(name -> Field.of(name, Scalar.TEXT)).toList());
        try (RecordOutput output = open(terminal, shape, List.of())) {
            records.forEach(record -> output.write(new Document(Optional.empty(), JsonTrees.write(record))));
            output.complete();
        }
    }

    private Format format(Terminal terminal) {
        if (format != null) {
            return format;
        }
        String name = file == null ? "" : PgpNames.plain(file.toString()).toLowerCase(Locale.ROOT);
        if (name.endsWith(".xls")) {
            throw ConnectorException.invalid("hcm writes workbooks only in today's format. End the name in .xlsx.");
        }
        return Stream.of(Format.CSV, Format.XLSX, Format.XML)
                .filter(each -> name.endsWith("." + each.name().toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElse(isScreen(terminal) ? Format.TABLE : Format.JSONL);
    }
}
