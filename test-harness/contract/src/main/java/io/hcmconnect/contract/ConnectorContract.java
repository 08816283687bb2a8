package io.hcmconnect.contract;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.runtime.archive.ArchiveConfig;
import io.hcmconnect.runtime.archive.ConnectorArchive;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Descriptor;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * What every connector must do. Extend it in a class named {@code *IT}, and give it a tenant. Each test loads the zip
 * that the system property {@code hcm.archive} names, in its own class loader, so a jar that the zip lacks fails the
 * build.
 */
@SupportedFor(CONNECTORS)
public abstract class ConnectorContract {
    private static final long MAX_ARCHIVE_BYTES = 40_000_000;

    private final List<ConnectorTester> sharedTesters = new ArrayList<>();

    /** A working connection's flat keys, {@code connector} among them. */
    protected abstract Map<String, String> settings();

    /** The same with credentials that the tenant refuses. Empty for a service that has none, such as a file. */
    protected abstract Map<String, String> wrongCredentials();

    /** A query for each protocol that the connector speaks. Each matches at least five records. */
    protected abstract List<Query> queries();

    /** The Markdown page that holds the table of this connector's settings. */
    protected abstract Path settingsPage();

    /** Settings that the table leaves out, because a page that several connectors share lists them. */
    protected List<Setting> settingsListedElsewhere() {
        return List.of();
    }

    /** A scenario for each kind of feed that the connector has. */
    protected List<FeedScenario> feedScenarios() {
        return List.of();
    }

    /** A scenario for each kind of object that the connector writes. */
    protected List<WriteScenario> writeScenarios() {
        return List.of();
    }

    /** The connector's clock. Give the service's here, if that is simulated. */
    protected Clock connectorClock() {
        return Clock.system(ZoneId.systemDefault());
    }

    @TestFactory
    Stream<DynamicTest> feedsKeepTheirPromises() {
        List<FeedScenario> scenarios = feedScenarios();
        if (scenarios.isEmpty()) {
            return skippedIfDeclared(Descriptor.Capability.CHANGES, "feedScenarios");
        }
        ConnectorTester tester = connectUntilTheEnd(settings());
        return scenarios.stream().flatMap(scenario -> FeedChecks.of(scenario, tester, () -> connect(settings())));
    }

    @TestFactory
    Stream<DynamicTest> writesKeepTheirPromises() {
        List<WriteScenario> scenarios = writeScenarios();
        if (scenarios.isEmpty()) {
            return skippedIfDeclared(Descriptor.Capability.WRITES, "writeScenarios");
        }
        ConnectorTester tester = connectUntilTheEnd(settings());
        Optional<ConnectorTester> refused = Optional.of(wrongCredentials())
                .filter(wrong -> !wrong.isEmpty())
                .map(this::connectUntilTheEnd);
        AtomicInteger numbers = new AtomicInteger();
        return scenarios.stream()
                .flatMap(scenario ->
                        WriteChecks.of(new WriteChecks.Setup(scenario, tester, refused, numbers::getAndIncrement)));
    }

    /** Loading an archive and its metadata takes longer than a check, so a factory's checks share one connection. */
    private ConnectorTester connectUntilTheEnd(Map<String, String> settings) {
        ConnectorTester tester = connect(settings);
        sharedTesters.add(tester);
        return tester;
    }

    @AfterEach
    void closeSharedTesters() {
        sharedTesters.forEach(ConnectorTester::close);
        sharedTesters.clear();
    }

    /** So that the report shows what was left untested. */
    private static Stream<DynamicTest> skippedIfDeclared(Descriptor.Capability capability, String method) {
        return descriptor().capabilities().stream()
                .filter(capability::equals)
                .map(declared -> DynamicTest.dynamicTest(
                        declared.name(),
                        () -> Assumptions.abort(
                                "The connector declares %s. Override %s() to test that.".formatted(declared, method))));
    }

    private ConnectorTester connect(Map<String, String> settings) {
        return ConnectorTester.of(archive(), settings, connectorClock());
    }

    private static Path archive() {
        return Path.of(Objects.requireNonNull(System.getProperty("hcm.archive"), "hcm.archive is not set"));
    }

    private static Descriptor descriptor() {
        try (ConnectorArchive archive = ConnectorArchive.open(archive(), Environment.SYSTEM)) {
            return archive.connector().descriptor();
        }
    }

    private void forEachQuery(BiConsumer<ConnectorTester, Query> check) {
        assertThat(queries()).isNotEmpty();
        try (ConnectorTester tester = connect(settings())) {
            queries().forEach(query -> check.accept(tester, query));
        }
    }

    @Test
    void theArchiveIsSmallAndLeavesTheSpiToTheHost() throws IOException {
        assertThat(Files.size(archive())).isLessThan(MAX_ARCHIVE_BYTES);
        try (ZipFile zip = new ZipFile(archive().toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName))
                    .contains(ArchiveConfig.CONFIG_ENTRY, ArchiveConfig.DESCRIPTOR_ENTRY)
                    .noneMatch(name -> name.startsWith("lib/hcm-spi"));
        }
    }

    @Test
    void theDocsListEverySetting() throws IOException {
        Descriptor descriptor = descriptor();
        assertThat(descriptor.settings())
                .noneMatch(setting -> setting.description().isBlank());
        new ReferencePage(settingsPage())
                .verifySettings(
                        descriptor.id(),
                        descriptor.settings().stream()
                                .filter(setting -> !settingsListedElsewhere().contains(setting))
                                .toList());
    }

    @Test
    void opensWithoutARequestAndOffersWhatItDeclares() {
        Set<Descriptor.Capability> declared = descriptor().capabilities();
        try (ConnectorTester tester = connect(settings())) {
            Connection connection = tester.connection();
            assertThat(connection.requestCount()).isZero();
            assertThat(Stream.of(Descriptor.Capability.values()).filter(capability -> offers(connection, capability)))
                    .containsExactlyInAnyOrderElementsOf(declared);
            connection.close();
        }
    }

    private static boolean offers(Connection connection, Descriptor.Capability capability) {
        return switch (capability) {
            case QUERIES -> true;
            case CHANGES -> connection.changes().isPresent();
            case WRITES -> connection.writes().isPresent();
            case EXECUTIONS -> connection.executions().isPresent();
            case PICK_LISTS -> connection.pickLists().isPresent();
            case EVENTS -> connection.events().isPresent();
            case CHECK -> connection.check().isPresent();
        };
    }

    @Test
    void refusesAnUnknownSetting() {
        Map<String, String> misspelt = new HashMap<>(settings());
        misspelt.put("noSuchSetting", "1");
        assertFails(
                ConnectorException.Kind.INVALID,
                "noSuchSetting",
                () -> connect(misspelt).close());
    }

    @Test
    void describesAndReadsTheSameRecordsAtAnyPageSize() {
        Set<Operator> operators = descriptor().operators();
        forEachQuery((tester, query) -> {
            ObjectType type = tester.connection().browser().describe(query.object());
            assertThat(type.uses()).contains(ObjectType.Use.QUERY);
            assertThat(Stream.concat(type.record().fields().stream(), type.criteria().fields().stream()))
                    .allMatch(field -> operators.containsAll(field.operators()), "has only declared operators");

            ConnectorTester.Reading whole = tester.query(query);
            assertThat(whole.rejected()).isEmpty();
            assertThat(whole.documents()).hasSizeGreaterThanOrEqualTo(5);
            assertThat(identities(tester.query(query.withPageSize(4))))
                    .containsExactlyInAnyOrderElementsOf(identities(whole));
            assertThat(tester.query(query.withLimit(3)).documents()).hasSize(3);
        });
    }

    /** By key where there is one: a record may hold the moment at which it was read. */
    private static List<String> identities(ConnectorTester.Reading reading) {
        return reading.documents().stream()
                .map(document -> document.key().orElseGet(document.json()::toString))
                .toList();
    }

    @Test
    void listsObjectsAndRefusesUnknownNames() {
        try (ConnectorTester tester = connect(settings())) {
            Browser browser = tester.connection().browser();
            assertThat(browser.objects())
                    .isNotEmpty()
                    .extracting(ObjectSummary::name)
                    .doesNotHaveDuplicates();
            assertFails(ConnectorException.Kind.INVALID, "NoSuchObject", () -> browser.describe("NoSuchObject"));
            for (Query query : queries()) {
                assertFails(
                        ConnectorException.Kind.INVALID,
                        "noSuchField",
                        () -> tester.query(query.withSelect(List.of("noSuchField"))));
                assertFails(
                        ConnectorException.Kind.INVALID,
                        "noSuchField",
                        () -> tester.query(
                                query.withFilter(Filter.field("noSuchField").eq("x"))));
                assertFails(
                        ConnectorException.Kind.INVALID,
                        "noSuchOption",
                        () -> tester.query(query.withOption("noSuchOption", "x")));
            }
        }
    }

    @Test
    void plansHoldNoSecretAndAReadCanBeClosedEarly() {
        List<String> secrets = secrets(settings());
        forEachQuery((tester, query) -> {
            Plan plan = tester.connection().queries().plan(query);
            assertThat(plan.requests()).isNotEmpty();
            assertThat(secrets).noneMatch((plan + " " + tester.connection())::contains);

            try (Results<ReadItem> results = tester.connection().queries().read(query.withPageSize(2))) {
                assertThat(results.next()).isNotNull();
                results.close();
            }
        });
    }

    @Test
    void tellsGoodCredentialsFromWrongOnes() {
        try (ConnectorTester good = connect(settings())) {
            good.connection()
                    .check()
                    .ifPresent(check -> assertThat(failures(check)).isEmpty());
        }
        Assumptions.assumeFalse(wrongCredentials().isEmpty(), "The service has no credentials.");
        try (ConnectorTester wrong = connect(wrongCredentials())) {
            wrong.connection()
                    .check()
                    .ifPresent(check -> assertThat(failures(check)).containsExactly("credentials"));
            String message = assertFails(
                    ConnectorException.Kind.AUTHENTICATION,
                    "",
                    () -> wrong.query(queries().get(0)));
            assertThat(secrets(wrongCredentials())).noneMatch(message::contains);
        }
    }

    private static List<String> failures(ConnectionCheck check) {
        return check.run().stream()
                .filter(finding -> finding.status() == ConnectionCheck.Status.FAILED)
                .map(ConnectionCheck.Finding::subject)
                .toList();
    }

    private static List<String> secrets(Map<String, String> settings) {
        return descriptor().settings().stream()
                .filter(setting -> setting.kind() == Setting.Kind.SECRET)
                .flatMap(setting -> Stream.ofNullable(settings.get(setting.name())))
                .toList();
    }

    static String assertFails(ConnectorException.Kind kind, String named, Runnable call) {
        return String.valueOf(assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        ConnectorException.class,
                        failure ->
                                assertThat(failure.kind()).as(failure::toString).isEqualTo(kind))
                .hasMessageContaining(named)
                .actual()
                .getMessage());
    }
}
