package io.hcmconnect.cli;

import io.hcmconnect.cli.command.ExitCode;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.spi.ConnectorException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Turns whatever a command threw into one message and an exit code. */
final class FailureReporter {
    private static final Set<Class<?>> WHOLE_NUMBERS = Set.of(int.class, Integer.class, long.class, Long.class);

    private FailureReporter() {}

    static ExitCode report(Throwable failure, Terminal terminal, boolean verbose) {
        if (failure instanceof CommandLine.ParameterException wrong) {
            StringWriter suggestions = new StringWriter();
            CommandLine.UnmatchedArgumentException.printSuggestions(wrong, new PrintWriter(suggestions, true));
            terminal.tell("hcm: %s\n%sSee '%s --help'."
                    .formatted(
                            explain(wrong),
                            suggestions,
                            wrong.getCommandLine().getCommandSpec().qualifiedName()));
            return ExitCode.INVALID;
        } else if (Thread.currentThread().isInterrupted()) {
            terminal.tell("hcm: Interrupted. The result is not complete.");
        } else if (failure instanceof ConnectorException known) {
            terminal.tell("hcm: " + known.getMessage());
            return known.kind() == ConnectorException.Kind.INVALID ? ExitCode.INVALID : ExitCode.FAILED;
        } else if (failure instanceof OutOfMemoryError) {
            terminal.tell("hcm: Out of memory. Allow more, for example with HCM_OPTS=-Xmx2g.");
        } else if (verbose) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            terminal.tell("hcm: Unexpected failure: " + trace.toString().replace("\t", "  "));
        } else {
            terminal.tell("hcm: Unexpected failure: " + failure + "\nRun it again with -v for details.");
        }
        return ExitCode.FAILED;
    }

    /** picocli names Java's types and constants, as in "'x' is not a long". */
    private static String explain(CommandLine.ParameterException wrong) {
        if (wrong.getCause() instanceof CommandLine.TypeConversionException
                && wrong.getArgSpec() instanceof OptionSpec option) {
            Class<?> type = option.auxiliaryTypes()[0];
            if (type.isEnum()) {
                String words = Stream.of(type.getEnumConstants())
                        .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(", "));
                return "%s takes one of %s; not '%s'.".formatted(option.longestName(), words, wrong.getValue());
            } else if (WHOLE_NUMBERS.contains(type)) {
                return "%s takes a whole number; not '%s'.".formatted(option.longestName(), wrong.getValue());
            }
        }
        return String.valueOf(wrong.getMessage());
    }
}
