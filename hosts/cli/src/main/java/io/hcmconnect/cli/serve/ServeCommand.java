package io.hcmconnect.cli.serve;

import io.hcmconnect.cli.command.CommandContext;
import io.hcmconnect.cli.command.ExitCode;
import io.hcmconnect.cli.command.Subcommand;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.cli.flows.StateOption;
import io.hcmconnect.demo.DemoConnections;
import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.spill.ScratchFolder;
import io.hcmconnect.flows.endpoint.FolderResolver;
import io.hcmconnect.server.HcmServer;
import io.hcmconnect.server.ListenerSettings;
import io.hcmconnect.server.ServerSettings;
import io.hcmconnect.server.TlsFiles;
import io.hcmconnect.server.access.PasswordHash;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.access.Tokens;
import io.hcmconnect.server.access.User;
import io.hcmconnect.server.access.UserFile;
import io.hcmconnect.server.monitor.LogFile;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hcm serve}. */
@Command(
        name = "serve",
        description = "Run a folder of flows by timer, request and event, and serve the web console and the JSON API.",
        footer = {"Examples:", "  hcm serve --demo", "  hcm user add flows ada --role builder && hcm serve flows"})
public final class ServeCommand implements Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "DIR", description = "The folder of flows.")
    private @Nullable Path folder;

    @Option(
            names = "--demo",
            order = 1,
            description = "Serve a scratch copy of the example flows, on the simulated tenants.")
    private boolean demo;

    @Option(
            names = "--port",
            paramLabel = "N",
            order = 2,
            description = "0 takes any free one. Default: ${DEFAULT-VALUE}.")
    private int port = 8080;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            order = 3,
            description = "Where to listen, such as 0.0.0.0. Default: loopback.")
    private @Nullable String bind;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            order = 4,
            description = "Serve TLS with this PEM certificate and its chain.")
    private @Nullable Path certificate;

    @Option(
            names = "--tls-key",
            paramLabel = "FILE",
            order = 5,
            description = "Its PEM key, unless that is in the same file.")
    private @Nullable Path key;

    @Option(
            names = "--behind-proxy",
            order = 6,
            description = "A proxy ends TLS, and names the client in X-Forwarded-For.")
    private boolean behindProxy;

    @Option(
            names = "--log",
            paramLabel = "FILE",
            order = 7,
            description = "Append a line of JSON for each request and each run.")
    private @Nullable Path logFile;

    @Mixin
    private StateOption state = new StateOption();

    @Override
    public ExitCode run(CommandContext context) {
        if (demo == (folder != null)) {
            throw ConnectorException.invalid("Name a folder of flows, or give --demo.");
        }
        ListenerSettings listening = listening();
        if (folder != null) {
            if (!Files.isDirectory(folder)) {
                throw ConnectorException.invalid(folder + " is not a folder.");
            }
            serve(context, folder, listening, "");
            return ExitCode.COMPLETE;
        }
        try (ScratchFolder scratch = new ScratchFolder()) {
            copy(context.examples(), scratch.path());
            String password = Tokens.random(10);
            PasswordHash hash = PasswordHash.of(password);
            Stream.of(Role.values())
                    .forEach(role -> UserFile.of(scratch.path()).put(new User(role.label(), role, hash)));
            serve(
                    context,
                    scratch.path(),
                    listening,
                    "Sign in as builder or operator, with the password " + password + "\nThe flows are in "
                            + scratch.path() + " until the server stops.");
        }
        return ExitCode.COMPLETE;
    }

    private void serve(CommandContext context, Path flows, ListenerSettings listening, String greeting) {
        Terminal terminal = context.terminal();
        Consumer<String> log =
                line -> terminal.tell(context.clock().instant().truncatedTo(ChronoUnit.SECONDS) + " " + line);
        Consumer<String> jsonLog = logFile == null ? line -> {} : new LogFile(logFile);
        try (DemoEndpoints endpoints = new DemoEndpoints(terminal::tell);
                HcmServer server = HcmServer.start(new ServerSettings(
                        flows,
                        state.prepared(flows),
                        listening,
                        new FolderResolver(flows, context.host(), endpoints, terminal.environment()),
                        new DemoConnections().names(),
                        endpoints.names(),
                        context.clock(),
                        log,
                        jsonLog))) {
            terminal.show("Serving at " + server.address() + "\n" + greeting);
            terminal.tell("Ctrl-C stops.");
            context.awaitInterrupt();
        }
    }

    private ListenerSettings listening() {
        if (certificate == null && key != null) {
            throw ConnectorException.invalid("--tls-key needs --tls-cert.");
        }
        try {
            return new ListenerSettings(
                    bind == null ? InetAddress.getLoopbackAddress() : InetAddress.getAllByName(bind)[0],
                    port,
                    Optional.ofNullable(certificate)
                            .map(file -> new TlsFiles(file, Objects.requireNonNullElse(key, file))),
                    behindProxy);
        } catch (UnknownHostException e) {
            throw ConnectorException.invalid("--bind needs an address of this machine, not '" + bind + "'.");
        }
    }

    private static void copy(Path from, Path to) {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        } catch (IOException e) {
            throw new ConnectorException(
                    ConnectorException.Kind.STORAGE,
                    "Cannot copy the examples from %s: %s.".formatted(from, FileFailure.reason(e)),
                    e);
        }
    }
}
