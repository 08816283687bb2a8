package io.hcmconnect.cli;

import io.hcmconnect.cli.command.ExitCode;
import io.hcmconnect.cli.demo.SimulateCommand;
import io.hcmconnect.cli.flows.RunCommand;
import io.hcmconnect.cli.output.OutputOptions;
import io.hcmconnect.cli.records.QueryCommand;
import io.hcmconnect.contract.ReferencePage;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The manual's tables say what {@code --help} says. */
class CommandReferenceTest {
    private final ReferencePage page = ReferencePage.named("cli.md");

    @Test
    void commands() throws IOException {
        page.verifyTable(
                "commands",
                List.of("Command", "Does"),
                Hcm.COMMANDS.stream()
                        .map(CommandReferenceTest::spec)
                        .map(command -> List.of(
                                synopsis(command),
                                String.join(" ", command.usageMessage().description())))
                        .toList());
    }

    @Test
    void exitCodes() throws IOException {
        page.verifyTable(
                "exit codes",
                List.of("Exit", "Meaning"),
                Stream.of(ExitCode.values())
                        .map(exit -> List.of(String.valueOf(exit.code()), exit.meaning()))
                        .toList());
    }

    @Test
    void options() throws IOException {
        CommandSpec output = spec(OutputOptions.class);
        verify(page, "output", output.options().stream());
        verify(
                page,
                "query",
                spec(QueryCommand.class).options().stream()
                        .filter(option -> output.findOption(option.longestName()) == null));
        verify(ReferencePage.named("flows.md"), "run", spec(RunCommand.class).options().stream());
        verify(ReferencePage.named("simulator.md"), "simulate", spec(SimulateCommand.class).options().stream());
    }

    private static void verify(ReferencePage page, String name, Stream<OptionSpec> options) throws IOException {
        page.verifyTable(
                name + " options",
                List.of("Option", "Meaning"),
                options.map(option -> List.of(synopsis(option), String.join(" ", option.description())))
                        .toList());
    }

    private static CommandSpec spec(Class<?> annotated) {
        return new CommandLine(annotated).getCommandSpec();
    }

    private static String synopsis(CommandSpec command) {
        return command.positionalParameters().stream()
                .map(parameter -> (parameter.required() ? " %s" : " [%s]").formatted(parameter.paramLabel()))
                .collect(Collectors.joining("", "`" + command.name(), "`"));
    }

    private static String synopsis(OptionSpec option) {
        String name = option.negatable() ? option.longestName().replace("--", "--[no-]") : option.longestName();
        return "`" + name + (option.arity().max() == 0 ? "" : " " + option.paramLabel()) + "`";
    }
}
