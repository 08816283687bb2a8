package io.hcmconnect.server;

import io.hcmconnect.server.access.Authenticator;
import io.hcmconnect.server.access.UserFile;
import io.hcmconnect.server.alert.AlertSettings;
import io.hcmconnect.server.alert.Alerts;
import io.hcmconnect.server.api.Api;
import io.hcmconnect.server.api.Dispatcher;
import io.hcmconnect.server.api.RequestRecorder;
import io.hcmconnect.server.audit.AuditTrail;
import io.hcmconnect.server.folder.FlowFolder;
import io.hcmconnect.server.folder.RestrictedResolver;
import io.hcmconnect.server.folder.SharedConnections;
import io.hcmconnect.server.monitor.JsonLog;
import io.hcmconnect.server.monitor.Metrics;
import io.hcmconnect.server.run.JobRunner;
import io.hcmconnect.server.run.JobStore;
import io.hcmconnect.server.run.Scheduler;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.StateStore;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** A running server. Closing it stops its runs and threads; what was due or waiting is taken up by the next. */
public final class HcmServer implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(HcmServer.class.getName());
    private static final int LAST_ANSWERS_MILLIS = 1000;

    private final Api api;
    private final Server jetty;
    private final URI address;

    private HcmServer(Api api, Server jetty, URI address) {
        this.api = api;
        this.jetty = jetty;
        this.address = address;
    }

    /** @throws ConnectorException if the folder has no user, the port or the state is taken, or a file is wrong */
    public static HcmServer start(ServerSettings settings) {
        refuseUnfit(settings);
        Server jetty = new Server();
        ServerConnector connector = connector(jetty, settings.listening());
        Api api = open(settings);
        JsonLog log = new JsonLog(settings.jsonLog(), settings.clock());
        api.runner().whenEnded(api.alerts()::ended);
        api.runner().whenEnded(api.metrics()::ended);
        api.runner().whenEnded(log::ended);
        jetty.setRequestLog(new RequestRecorder(api.routes(), request -> {
            api.metrics().served(request);
            log.served(request);
        }));
        jetty.addConnector(connector);
        jetty.setHandler(
                new GracefulHandler(new Dispatcher(api, settings.listening().behindProxy())));
        jetty.setStopTimeout(LAST_ANSWERS_MILLIS);
        try {
            jetty.start();
            String scheme = settings.listening().tls().isPresent() ? "https" : "http";
            HcmServer server = new HcmServer(
                    api, jetty, new URI(scheme, null, connector.getHost(), connector.getLocalPort(), "/", null, null));
            api.alerts().start();
            api.scheduler().start();
            return server;
        } catch (Exception e) {
            stop(api, jetty);
            throw new ConnectorException(
                    ConnectorException.Kind.NETWORK,
                    "Cannot listen on port %d of %s: %s. Free the port, or choose another with --port."
                            .formatted(
                                    connector.getPort(),
                                    connector.getHost(),
                                    Objects.requireNonNullElse(e.getCause(), e).getMessage()),
                    e);
        }
    }

    /** Where the console is. */
    public URI address() {
        return address;
    }

    Api api() {
        return api;
    }

    @Override
    public void close() {
        stop(api, jetty);
    }

    private static void refuseUnfit(ServerSettings settings) {
        Path folder = settings.folder();
        if (!Files.isDirectory(folder)) {
            throw ConnectorException.invalid(folder + " is not a folder.");
        } else if (UserFile.of(folder).users().isEmpty()) {
            throw ConnectorException.invalid(
                    "Nobody could sign in. Add a user first: hcm user add " + folder + " NAME --role builder");
        }
        Path state = settings.stateFile().toAbsolutePath().normalize();
        if (RestrictedResolver.DATA_FOLDERS.stream()
                .anyMatch(name ->
                        state.startsWith(folder.toAbsolutePath().normalize().resolve(name)))) {
            throw ConnectorException.invalid(
                    "Flows can read and write in in/ and out/. Keep the state file elsewhere.");
        }
    }

    private static Api open(ServerSettings settings) {
        Clock clock = settings.clock();
        FlowFolder folder = new FlowFolder(
                settings.folder().toAbsolutePath(), settings.demoConnections(), settings.demoEndpoints());
        RestrictedResolver resolver = new RestrictedResolver(folder, settings.resources());
        AlertSettings alerting =
                AlertSettings.read(settings.folder(), settings.resources().environment());
        StateStore store = StateStore.open(settings.stateFile());
        try {
            JobStore jobStore = JobStore.beside(settings.stateFile());
            JobRunner runner = new JobRunner(resolver, store, clock, settings.log());
            Scheduler scheduler = new Scheduler(resolver, store, jobStore, runner, clock);
            return new Api(
                    resolver,
                    new SharedConnections(resolver),
                    store,
                    jobStore,
                    runner,
                    scheduler,
                    new Authenticator(UserFile.of(settings.folder()), clock),
                    AuditTrail.beside(settings.stateFile(), clock),
                    new Alerts(
                            alerting, resolver, store, jobStore, runner, scheduler.timetable(), clock, settings.log()),
                    new Metrics(jobStore.alerts()::undelivered),
                    clock);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    private static ServerConnector connector(Server jetty, ListenerSettings listening) {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        // There is one certificate, and it is the client's part to check the name in it.
        listening.tls().ifPresent(any -> http.addCustomizer(new SecureRequestCustomizer(false)));
        HttpConnectionFactory protocol = new HttpConnectionFactory(http);
        ServerConnector connector = listening
                .tls()
                .map(files -> {
                    SslContextFactory.Server tls = new SslContextFactory.Server();
                    tls.setSslContext(files.context());
                    return new ServerConnector(jetty, tls, protocol);
                })
                .orElseGet(() -> new ServerConnector(jetty, protocol));
        connector.setHost(listening.address().getHostAddress());
        connector.setPort(listening.port());
        connector.setShutdownIdleTimeout(50);
        return connector;
    }

    /** Runs end before the listener does, so that whoever waits for one is told. */
    private static void stop(Api api, Server jetty) {
        try (StateStore ignoredStore = api.store();
                JobStore ignoredJobStore = api.jobStore();
                AuditTrail ignoredAudit = api.audit();
                Metrics ignoredMetrics = api.metrics();
                Alerts ignoredAlerts = api.alerts();
                SharedConnections ignored = api.connections()) {
            api.scheduler().close();
            api.runner().close();
            try {
                jetty.stop();
            } catch (Exception e) {
                LOG.log(System.Logger.Level.DEBUG, "Some requests were cut off", e);
            }
        }
    }
}
