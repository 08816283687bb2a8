package io.hcmconnect.cli.write;

import io.hcmconnect.cli.command.CommandContext;
import io.hcmconnect.cli.command.ConnectionName;
import io.hcmconnect.cli.command.ExitCode;
import io.hcmconnect.cli.command.Subcommand;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.cli.records.Assignments;
import io.hcmconnect.cli.records.DecryptOptions;
import io.hcmconnect.cli.records.InputFile;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.flows.pgp.PgpKey;
import io.hcmconnect.flows.pgp.PgpReader;
import io.hcmconnect.formats.input.InputRow;
import io.hcmconnect.formats.input.InputSettings;
import io.hcmconnect.formats.input.InputTable;
import io.hcmconnect.formats.input.PickListValues;
import io.hcmconnect.runtime.options.PickListChoice;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.ValidationProblem;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WritePlan;
import io.hcmconnect.spi.write.WriteRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hcm write}. */
@Command(
        name = "write",
        description = "Create, update, upsert or delete records from a CSV, Excel, fixed-width or JSON file.",
        footer = {
            "In CSV an empty cell leaves its field alone, and " + InputTable.CLEAR + " clears it.",
            "For a file that is ambiguous: --option separator=, encoding=, dateFormat=, decimalMark=, labelRow=,",
            "finalLineBreak=, totalRow=, sheet= or hiddenRows=. For a vendor's layout: widths=, header= and trailer=.",
            "  hcm write demo:successfactors PerEmail --action upsert --input emails.csv --dry-run"
        })
public final class WriteCommand implements Subcommand {
    @Mixin
    private ConnectionName connectionName = new ConnectionName();

    @Parameters(index = "1", paramLabel = "OBJECT", description = "A name that 'hcm objects' lists.")
    private String object = "";

    @Option(
            names = "--action",
            paramLabel = "ACTION",
            required = true,
            order = 1,
            description = "create, update, upsert or delete.")
    private WriteRequest.Action action = WriteRequest.Action.UPSERT;

    @Option(
            names = "--input",
            paramLabel = "FILE",
            required = true,
            order = 2,
            description = "CSV, Excel, JSON Lines or a JSON array; - reads standard input.")
    private String input = "";

    @Option(
            names = "--option",
            paramLabel = "NAME=VALUE",
            order = 3,
            description = "An option of the write, such as purgeType=full, or of the file.")
    private List<String> options = new ArrayList<>();

    @Option(
            names = "--picklists",
            paramLabel = "FORM",
            order = 4,
            description = "The file's pick-list values are code (the default), label, id or raw.")
    private PickListChoice pickLists = PickListChoice.CODE;

    @Option(
            names = "--rejected",
            paramLabel = "FILE",
            order = 5,
            description = "A new file for the rows that are not applied. By default beside the input.")
    private @Nullable Path rejected;

    @Option(
            names = "--dry-run",
            order = 6,
            description = "Print what would be sent, refused and purged, and write nothing.")
    private boolean dryRun;

    @Mixin
    private DecryptOptions decryptOptions = new DecryptOptions();

    @Override
    public ExitCode run(CommandContext context) {
        Terminal terminal = context.terminal();
        Optional<PgpReader> pgp = decryptOptions.reader(terminal);
        try (InputFile source = InputFile.of(input, pgp, terminal)) {
            Connection connection = connectionName.open(context);
            WriteOperation writes = connectionName.require(connection.writes(), "takes no writes; see 'hcm execute'");
            Map<String, String> given = new HashMap<>(Assignments.parse("--option", options));
            ValidationErrors errors = new ValidationErrors();
            Settings settings = Settings.options(
                    Stream.concat(writes.options(object).stream(), InputSettings.ALL.stream())
                            .toList(),
                    given,
                    errors);
            errors.throwIfAny();
            InputSettings.ALL.forEach(setting -> given.remove(setting.name()));
            WriteRequest request = new WriteRequest(object, action, given, pickLists.form());
            InputTable table = open(
                    source,
                    connection.browser().describe(object).record(),
                    new PickListValues(connection.pickLists(), request.pickLists()),
                    settings);
            try (Stream<Json> rows = table.rows().stream().map(InputRow::json)) {
                if (dryRun) {
                    return show(writes.plan(request, rows.iterator()), table, terminal);
                }
                List<PgpKey> ownKeys = pgp.map(PgpReader::ownKeys).orElse(List.of());
                try (RejectsFile rejects = rejected == null
                        ? RejectsFile.beside(source.file().orElse(Path.of("input.txt")), ownKeys)
                        : RejectsFile.named(rejected, ownKeys)) {
                    return new WriteReport(terminal, table, rejects)
                            .follow(writes.write(request, rows.iterator()), connection);
                }
            }
        }
    }

    private static InputTable open(InputFile source, Structure record, PickListValues options, Settings settings) {
        try {
            return InputTable.open(source.name(), source, record, options, settings);
        } catch (ConnectorException e) {
            List<Place> places =
                    e.problems().stream().map(ValidationProblem::place).toList();
            throw InputSettings.ALL.stream()
                    .map(Setting::name)
                    .filter(name -> places.contains(Place.option(name)))
                    .findFirst()
                    .map(name ->
                            ConnectorException.invalid(e.getMessage() + "\nGive it as --option " + name + "=VALUE."))
                    .orElse(e);
        }
    }

    private static ExitCode show(WritePlan plan, InputTable table, Terminal terminal) {
        try (RowLineFinder lines = new RowLineFinder(table)) {
            terminal.show(plan.describe(index -> "Line " + lines.of(index)).toString());
        }
        return plan.refusals().isEmpty() ? ExitCode.COMPLETE : ExitCode.SOME_REJECTED;
    }
}
