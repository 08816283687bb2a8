package io.hcmconnect.cli.flows;

import io.hcmconnect.cli.changes.BrakeOptions;
import io.hcmconnect.cli.changes.RecoveryHint;
import io.hcmconnect.cli.changes.RunReporter;
import io.hcmconnect.cli.command.CommandContext;
import io.hcmconnect.cli.command.ExitCode;
import io.hcmconnect.cli.command.Subcommand;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.cli.records.Assignments;
import io.hcmconnect.cli.records.DecryptOptions;
import io.hcmconnect.cli.records.InputArgument;
import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.flows.Flow;
import io.hcmconnect.flows.FlowPreview;
import io.hcmconnect.flows.RunReport;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.flows.endpoint.FolderResolver;
import io.hcmconnect.flows.endpoint.Obstacle;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.ResendReport;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hcm run}. */
@Command(
        name = "run",
        description = "Run a flow file once.",
        footer = {
            "Examples:",
            "  hcm run examples/flows/primary-email.yaml --param leadDays=7 --dry-run",
            "  hcm run examples/flows/employee-delta.yaml --ids 000014,000021"
        })
public final class RunCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "FLOW", description = "A flow file.")
    private Path path = Path.of("");

    @Option(
            names = "--ids",
            paramLabel = "A,B|@FILE",
            order = 1,
            description = "Send these employees again, as they are now. The watermark stays.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--param", paramLabel = "NAME=VALUE", order = 2, description = "Override a parameter.")
    private List<String> parameters = new ArrayList<>();

    @Option(names = "--dry-run", order = 3, description = "Read, and print what would be sent. Send and store nothing.")
    private boolean dryRun;

    @Option(names = "--check", order = 4, description = "Check the flow and print its requests. Read no data.")
    private boolean check;

    @Option(names = "--retry", order = 5, description = "Only try again what is parked or waiting.")
    private boolean retry;

    @Option(names = "--reconcile", order = 6, description = "Also compare a full read with the ledger now.")
    private boolean reconcile;

    @Option(
            names = "--new-baseline",
            order = 7,
            description = "Start again from a full read, as a changed source must.")
    private boolean newBaseline;

    @Option(names = "--send-all", order = 8, description = "Send every record again, whatever the ledger says.")
    private boolean sendAll;

    @Option(
            names = "--reissue",
            paramLabel = "RUN",
            order = 8,
            description = "Send the files of that run again, byte for byte, if the target has 'keep'.")
    private @Nullable Long reissue;

    @Mixin
    private DecryptOptions decryptOptions = new DecryptOptions();

    @Mixin
    private BrakeOptions brakeOptions = new BrakeOptions();

    @Mixin
    private StateOption state = new StateOption();

    @Override
    public ExitCode run(CommandContext context) {
        Terminal terminal = context.terminal();
        Path folder = StateOption.folderOf(path);
        RunRequest request = request(terminal);
        try (DemoEndpoints demo = new DemoEndpoints(terminal::show)) {
            Flow flow = Flow.read(
                    path, new FolderResolver(folder, context.host(), demo, terminal.environment()), context.clock());
            if (check) {
                terminal.show(flow.check(request.parameters()).reads().toString());
                terminal.tell("The flow is valid.");
                return ExitCode.COMPLETE;
            }
            if (reissue != null) {
                return reissue(flow, reissue, request, folder, terminal);
            }
            RunReport report = dryRun ? preview(flow, request, folder, terminal) : run(flow, request, folder, terminal);
            report.employees().forEach(employee -> terminal.show(outcome(employee)));
            return report.hasParked() ? ExitCode.SOME_REJECTED : ExitCode.COMPLETE;
        } catch (ConnectorException e) {
            throw RecoveryHint.addedTo(e, "or run a copy of the flow under another name");
        }
    }

    private ExitCode reissue(Flow flow, long run, RunRequest request, Path folder, Terminal terminal) {
        if (!request.equals(RunRequest.of(Mode.RUN, request.trigger()))) {
            throw ConnectorException.invalid("--reissue sends what was kept, so no option can change it.");
        }
        try (StateStore store = state.openIfExists(folder)
                .orElseThrow(() -> ConnectorException.invalid("The flow has never run, so no file is kept."))) {
            flow.reissue(store, run, new Trigger("reissue", request.trigger().caller()), dryRun)
                    .forEach(terminal::show);
            return ExitCode.COMPLETE;
        }
    }

    private RunReport run(Flow flow, RunRequest request, Path folder, Terminal terminal) {
        try (StateStore store = state.open(folder);
                RunReporter reporter = new RunReporter(terminal, true)) {
            return flow.run(store, request, reporter);
        }
    }

    private RunReport preview(Flow flow, RunRequest request, Path folder, Terminal terminal) {
        try (StateStore store = state.openIfExists(folder).orElse(null);
                RunReporter reporter = new RunReporter(terminal, true)) {
            FlowPreview preview =
                    flow.rehearsal(Optional.ofNullable(store), request).dryRun(FlowPreview.KEPT, reporter);
            terminal.show(preview.writes().toString());
            terminal.tell("This was a dry run: nothing was sent."
                    + (preview.outgoingChanges().size() == FlowPreview.KEPT
                            ? " All records were checked, and the first " + FlowPreview.KEPT + " are shown."
                            : ""));
            if (!preview.obstacles().isEmpty()) {
                throw new ConnectorException(
                        ConnectorException.Kind.REFUSED,
                        preview.obstacles().stream()
                                .map(Obstacle::problem)
                                .collect(Collectors.joining("\n", "The run would fail. ", "")));
            }
            preview.held().ifPresent(reason -> {
                throw new ConnectorException(ConnectorException.Kind.LIMIT, "The run would be held. " + reason);
            });
            return preview.report();
        }
    }

    private RunRequest request(Terminal terminal) {
        List<Mode> modes = Map.of(
                        Mode.RESEND,
                        !ids.isEmpty(),
                        Mode.RETRY,
                        retry,
                        Mode.RECONCILE,
                        reconcile,
                        Mode.SEND_ALL,
                        sendAll,
                        Mode.NEW_BASELINE,
                        newBaseline)
                .entrySet()
                .stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
        if (modes.size() > 1) {
            throw ConnectorException.invalid(
                    "Give only one of --ids, --retry, --reconcile, --send-all and --new-baseline.");
        }
        if (ids.stream().noneMatch(given -> given.startsWith("@"))) {
            decryptOptions.refuseWithout("--ids @FILE. A flow's own files take 'pgp'");
        }
        RunRequest request = ids.isEmpty()
                ? RunRequest.of(modes.isEmpty() ? Mode.RUN : modes.get(0), Trigger.command())
                : RunRequest.resend(
                        ids.stream()
                                .flatMap(given -> employeeIds(given, terminal).stream())
                                .toList(),
                        Trigger.command());
        request = brakeOptions
                .maxDeletePercent()
                .map(request::withMaxDeletePercent)
                .orElse(request);
        OptionalLong approved = brakeOptions.approved();
        return (approved.isPresent() ? request.approving(approved.getAsLong()) : request)
                .withParameters(Assignments.parse("--param", parameters));
    }

    private List<String> employeeIds(String given, Terminal terminal) {
        if (!given.startsWith("@")) {
            return List.of(given.split(","));
        }
        return InputArgument.values(given.substring(1), decryptOptions, terminal, Set.of("id", "ids", "employeeId"));
    }

    private static String outcome(ResendReport.Employee employee) {
        return employee.problem()
                .map(problem -> employee.id() + ": not sent. " + problem)
                .orElseGet(() -> employee.records().stream()
                        .map(record -> WhyCommand.verdict(employee.id(), record))
                        .collect(Collectors.joining("\n")));
    }
}
