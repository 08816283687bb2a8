package io.hcmconnect.cli.records;

import io.hcmconnect.cli.command.CommandContext;
import io.hcmconnect.cli.command.ConnectionName;
import io.hcmconnect.cli.command.ExitCode;
import io.hcmconnect.cli.command.Subcommand;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.cli.output.OutputOptions;
import io.hcmconnect.cli.output.ReadReport;
import io.hcmconnect.cli.output.RecordOutput;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.write.ExecuteOperation;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hcm execute}. */
@Command(
        name = "execute",
        description = "Call any operation, with its input as JSON.",
        footer = {"To see what an operation takes:", "  hcm describe CONN OPERATION --input"})
public final class ExecuteCommand implements Subcommand {
    @Mixin
    private ConnectionName connectionName = new ConnectionName();

    @Parameters(index = "1", paramLabel = "OPERATION", description = "A name that 'hcm objects' lists.")
    private String operation = "";

    @Option(
            names = "--input",
            paramLabel = "FILE",
            required = true,
            order = 1,
            description = "One JSON object; - reads standard input.")
    private String file = "";

    @Option(names = "--dry-run", order = 2, description = "Check the input and print the request, without sending it.")
    private boolean dryRun;

    @Mixin
    private OutputOptions outputOptions = new OutputOptions();

    @Override
    public ExitCode run(CommandContext context) {
        Terminal terminal = context.terminal();
        Json input = JsonTrees.oneObject(
                InputArgument.nameOf(file),
                Json.of(InputArgument.read(file, terminal).text()));
        Connection connection = connectionName.open(context);
        ExecuteOperation executions = connectionName.require(connection.executions(), "has no operations to execute");
        if (dryRun) {
            terminal.show(executions.plan(operation, input).toString());
            return ExitCode.COMPLETE;
        }
        try (RecordOutput output = outputOptions.open(terminal, Structure.EMPTY, List.of())) {
            return new ReadReport(terminal, connection).deliver(() -> executions.execute(operation, input), output);
        }
    }
}
