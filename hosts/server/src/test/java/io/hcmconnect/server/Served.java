package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.delivery.TenantIdentity;
import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.server.access.PasswordHash;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.access.User;
import io.hcmconnect.server.access.UserFile;
import io.hcmconnect.server.api.Api;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that have a server on a folder of their own, and a clock that they move. */
abstract class Served implements ResourceResolver {
    static final String PASSWORD = "correct horse battery";
    static final String SECRET = "s3cret-of-the-tenant";
    static final String FLOW = """
            name: staff
            source:
              connection: hr.yaml
              object: Person
            map:
              id: id
              name: name
            target: {rest: connections/crm.yaml, method: PUT, path: "people/{id}"}
            """;

    @TempDir
    Path folder = Path.of("");

    final Staff staff = new Staff();
    /** What the REST target has got. */
    final List<String> sent = new CopyOnWriteArrayList<>();

    /** Takes the place of those settings of every endpoint. */
    final Map<String, String> endpointSettings = new ConcurrentHashMap<>();

    final List<String> log = new CopyOnWriteArrayList<>();
    final List<String> jsonLog = new CopyOnWriteArrayList<>();

    final Client stranger = new Client(() -> server().address(), Map.of());
    final Client sender = stranger.as("sender", PASSWORD);
    final Client operator = stranger.as("operator", PASSWORD);
    final Client builder = stranger.as("builder", PASSWORD);

    private final DemoEndpoints target = new DemoEndpoints(line -> sent.add(line.replaceFirst(".*? got ", "")));
    private volatile Instant now = Instant.parse("2026-03-10T12:00:30Z");
    private @Nullable HcmServer server;

    @BeforeEach
    void setUp() throws IOException {
        write("hr.yaml", "connector: staff\npassword: " + SECRET + "\n");
        write("connections/crm.yaml", "url: http://localhost/" + SECRET + "\n");
        write("connections/drop.yaml", "host: localhost\n");
        write("staff.yaml", FLOW);
        Stream.of(Role.values())
                .forEach(role -> UserFile.of(folder).put(new User(role.label(), role, PasswordHash.of(PASSWORD, 1))));
        start();
    }

    @AfterEach
    void tearDown() {
        staff.authenticator.countDown();
        stop();
        target.close();
    }

    ServerSettings settings(ListenerSettings listening) {
        Clock clock = new Clock() {
            @Override
            public Instant instant() {
                return now;
            }

            @Override
            public ZoneId getZone() {
                return ZoneOffset.UTC;
            }

            @Override
            public Clock withZone(ZoneId zone) {
                return Clock.fixed(now, zone);
            }
        };
        return new ServerSettings(
                folder,
                folder.resolve(".hcm/state.db"),
                listening,
                this,
                List.of("demo:staff"),
                target.names(),
                clock,
                log::add,
                jsonLog::add);
    }

    void start() {
        start(ListenerSettings.loopback(0));
    }

    void start(ListenerSettings listening) {
        stop();
        server = HcmServer.start(settings(listening));
    }

    void stop() {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    HcmServer server() {
        return Objects.requireNonNull(server);
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    void tick() {
        server().api().scheduler().tick();
    }

    /** Returns once the flow {@code staff} is idle, and nothing of it is due. */
    void settle() {
        await(() -> {
            Api api = server().api();
            FlowEntry flow = api.resolver().folder().look().flow("staff");
            synchronized (api.scheduler()) {
                boolean wasIdle = api.runner().current(flow).isEmpty();
                long receipts = api.store().runs(Long.MAX_VALUE, 1000).size();
                tick();
                return wasIdle
                        && api.runner().current(flow).isEmpty()
                        && api.store().runs(Long.MAX_VALUE, 1000).size() == receipts;
            }
        });
    }

    /** Returns once the alerts that are due have been raised and tried. */
    void alert() {
        server().api().alerts().review();
        server().api().alerts().deliver();
    }

    /** Makes the next reads wait until {@code staff.gate} is opened. */
    void holdReads() {
        staff.arrived.drainPermits();
        staff.authenticator = new CountDownLatch(1);
    }

    static void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).resolveSibling(""));
        Path draft = Files.writeString(folder.resolve(".draft"), text);
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public Connection connection(String name) {
        return staff;
    }

    @Override
    public TenantIdentity identity(String connection) {
        return TenantIdentity.named(connection);
    }

    @Override
    public ConnectionContext endpoint(String name) {
        ConnectionContext context = target.endpoint(name.contains("drop") ? "demo:sftp" : "demo:rest");
        Map<String, String> settings = new HashMap<>(context.settings());
        settings.putAll(endpointSettings);
        return ConnectionContext.of(settings);
    }

    @Override
    public Path file(String path) {
        return folder.resolve(path);
    }

    @Override
    public boolean hasFlow(String name) {
        throw new AssertionError("The server knows its own flows.");
    }

    @Override
    public Environment environment() {
        return Environment.of(Map.of("TOKEN", SECRET));
    }
}
