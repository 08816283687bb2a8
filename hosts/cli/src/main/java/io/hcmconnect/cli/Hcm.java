package io.hcmconnect.cli;

import io.hcmconnect.cli.browse.CheckCommand;
import io.hcmconnect.cli.browse.DescribeCommand;
import io.hcmconnect.cli.browse.ObjectsCommand;
import io.hcmconnect.cli.browse.PickListCommand;
import io.hcmconnect.cli.changes.ChangesCommand;
import io.hcmconnect.cli.command.CommandContext;
import io.hcmconnect.cli.command.ExitCode;
import io.hcmconnect.cli.command.Subcommand;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.cli.demo.SimulateCommand;
import io.hcmconnect.cli.demo.WarmUpCommand;
import io.hcmconnect.cli.flows.RunCommand;
import io.hcmconnect.cli.flows.RunsCommand;
import io.hcmconnect.cli.flows.WhyCommand;
import io.hcmconnect.cli.records.ExecuteCommand;
import io.hcmconnect.cli.records.QueryCommand;
import io.hcmconnect.cli.serve.ServeCommand;
import io.hcmconnect.cli.serve.UserCommand;
import io.hcmconnect.cli.write.WriteCommand;
import io.hcmconnect.spi.ConnectorException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code hcm} command. */
@Command(
        name = "hcm",
        description = "Reads and writes SAP SuccessFactors and Workday.",
        mixinStandardHelpOptions = true,
        versionProvider = Hcm.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        footerHeading = "%n",
        synopsisSubcommandLabel = "COMMAND")
public final class Hcm {
    static final List<Class<? extends Subcommand>> COMMANDS = List.of(
            CheckCommand.class,
            ObjectsCommand.class,
            DescribeCommand.class,
            QueryCommand.class,
            ChangesCommand.class,
            PickListCommand.class,
            WriteCommand.class,
            ExecuteCommand.class,
            RunCommand.class,
            RunsCommand.class,
            WhyCommand.class,
            ServeCommand.class,
            UserCommand.class,
            SimulateCommand.class,
            CompletionCommand.class,
            WarmUpCommand.class);

    private static final String GETTING_STARTED = """
            Try it on a simulated tenant, with no account:
              hcm query demo:workday Employee --limit 5
              hcm objects demo:successfactors email
              hcm describe demo:successfactors PerEmail

            For your own tenant, give a connection file in place of demo:... To see one of each
            kind, run 'hcm simulate'. Each command has its own --help.

            Exit codes:""";

    private final Terminal terminal;

    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            order = 100,
            description = "Also load the connector archives in this folder.")
    private List<Path> plugins = new ArrayList<>();

    @Option(
            names = {"-v", "--verbose"},
            scope = ScopeType.INHERIT,
            order = 101,
            description = "Log each statement sent, with its values masked.")
    private boolean verbose;

    private Hcm(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] arguments) {
        int exitCode;
        try (InterruptHandler ignored = InterruptHandler.ofCurrentThread()) {
            exitCode = run(Terminal.system(), arguments);
        }
        System.exit(exitCode);
    }

    /** Runs one command, and gives its exit code. It throws nothing, and leaves nothing running. */
    public static int run(Terminal terminal, String... arguments) {
        Hcm hcm = new Hcm(terminal);
        CommandLine parser = new CommandLine(hcm);
        commandsFor(arguments).forEach(parser::addSubcommand);
        parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(terminal.out(), true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, StandardCharsets.UTF_8));
        parser.getCommandSpec().usageMessage().footer(footer());
        try {
            if (Stream.of(arguments).anyMatch(argument -> argument.contains("\uFFFD"))) {
                throw ConnectorException.invalid(
                        "An argument has characters that the locale cannot spell. Set LC_ALL=C.UTF-8.");
            }
            CommandLine.ParseResult parsed = parser.parseArgs(arguments);
            if (CommandLine.printHelpIfRequested(parsed)) {
                return ExitCode.COMPLETE.code();
            } else if (!parsed.hasSubcommand()) {
                parser.usage(parser.getErr());
                return ExitCode.INVALID.code();
            }
            List<CommandLine> chain = parsed.asCommandLineList();
            return hcm.run(chain.get(chain.size() - 1).<Subcommand>getCommand()).code();
        } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
            return FailureReporter.report(failure, terminal, hcm.verbose).code();
        }
    }

    private static String[] footer() {
        Stream<String> exitCodes = Stream.of(ExitCode.values()).map(exit -> "  " + exit.code() + "  " + exit.meaning());
        return Stream.concat(GETTING_STARTED.lines(), exitCodes).toArray(String[]::new);
    }

    /** Reading every command's annotations would take a seventh of a short run. */
    private static List<Class<? extends Subcommand>> commandsFor(String... arguments) {
        if (List.of(arguments).equals(List.of("--version"))) {
            return List.of();
        }
        String named = arguments.length == 0 ? "" : arguments[0];
        return COMMANDS.stream()
                .filter(command -> command != CompletionCommand.class
                        && command.getAnnotation(Command.class).name().equals(named))
                .findFirst()
                .<List<Class<? extends Subcommand>>>map(List::of)
                .orElse(COMMANDS);
    }

    private ExitCode run(Subcommand command) {
        try (Logging ignored = Logging.to(terminal, verbose);
                CommandContext context = new CommandContext(terminal, plugins)) {
            return command.run(context);
        }
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "hcm " + Objects.requireNonNullElse(Hcm.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
