package io.hcmconnect.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.acceptance.Built;
import io.hcmconnect.acceptance.Run;
import io.hcmconnect.acceptance.feeds.Life;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A company lives through random edits, while real {@code hcm run} processes deliver its active employees to a real server
 * and are killed in the middle of their writes. The server must then equal a fresh read. A subclass brings the server.
 * {@code -Dhcm.firstSeed=4711} plays another history, and {@code -Dhcm.rounds=40} a longer one.
 */
@Tag("servers")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
abstract class TargetHistories {
    private static final List<String> NAMES = List.of("O'Neil, Jr.", "#1 (ext)", "太郎");
    private static final int KILLED = 128 + 9;

    private final long seed = Long.getLong("hcm.firstSeed", 1);
    private final Random random = new Random(seed);
    private final MovableClock clock = MovableClock.at(Instant.now());
    private final Company company = Company.of(60, seed, clock);
    private final List<String> story = new ArrayList<>();
    private final Life life = new Life(company, random, transaction -> false, story);

    @TempDir
    Path folder;

    /** What is compared of each employee. A missing value is empty text. */
    record Person(String employeeId, String firstName, String lastName, String jobTitle, String managerId) {}

    /** Of the server, which is running, empty, and listening on loopback. */
    abstract int port();

    /** The content of {@code target.yaml}, which must reach the server through this other port. */
    abstract String connection(int port);

    /** The flow's {@code map}, {@code target} and {@code onDelete}, over the fields of {@code Employee}. */
    abstract String delivery();

    /** Every row or enabled account, read without our connector. */
    abstract List<Person> held() throws Exception;

    /** The employees whom the server can name as somebody's manager. A leaver's disabled account counts. */
    Predicate<String> linkable() throws Exception {
        return employeeId -> true;
    }

    @Test
    void afterRandomHistoriesWithKillsTheTargetEqualsAFreshRead() throws Exception {
        try (Tenant tenant = WorkdayTenant.start(company);
                KillingRelay relay = new KillingRelay(port())) {
            Path source = Built.connection(folder, tenant, Map.of());
            Files.writeString(folder.resolve("target.yaml"), connection(relay.port()));
            Files.writeString(folder.resolve("flow.yaml"), """
                    name: staff
                    source: {connection: connection.yaml, object: Employee, where: "active = true"}
                    skipUnchanged: true
                    brake: {deletes: off, emptied: off}
                    """ + delivery());
            rename();
            finishAndCompare(relay, source);
            assertThat(held()).extracting(Person::lastName).containsAll(NAMES);

            int kills = 0;
            int replies = relay.replies();
            for (int round = 1; round <= Integer.getInteger("hcm.rounds", 6); round++) {
                edit();
                // The first replies are those of signing in and of metadata.
                int exitCode = relay.run(command(), replies / 2 + 1 + random.nextInt(replies - replies / 2));
                story.add("The run ends with " + exitCode + " after " + relay.replies() + " replies");
                assertThat(exitCode).as(this::report).isIn(0, 3, KILLED);
                kills += exitCode == KILLED ? 1 : 0;
                replies = exitCode == KILLED ? replies : relay.replies();
                if (round % 3 == 0) {
                    edit();
                    finishAndCompare(relay, source);
                    replies = relay.replies();
                }
            }
            assertThat(kills).as(this::report).isPositive();
        }
    }

    private void edit() {
        for (int count = 0; count < 12; count++) {
            clock.advance(Duration.ofSeconds(1));
            life.edit();
        }
        rename();
    }

    /** The same few people trade the same names, so values often change back to what the ledger remembers. */
    private void rename() {
        List<Worker> people = company.histories(company.now())
                .map(history -> history.on(company.startDay()))
                .filter(worker ->
                        worker.employment().active() && worker.identity().index() > 15)
                .limit(6)
                .toList();
        int shift = random.nextInt(NAMES.size());
        for (int index = 0; index < people.size(); index++) {
            Worker worker = people.get(index);
            Fact.Personal personal = Objects.requireNonNull(worker.personal());
            company.edit()
                    .change(
                            worker.identity().index(),
                            company.startDay().minusDays(1),
                            personal.withName(personal.firstName(), NAMES.get((index + shift) % NAMES.size())));
        }
        clock.advance(Duration.ofMinutes(16));
    }

    /** It reconciles, since some edits are of the kind that no feed reports. */
    private void finishAndCompare(KillingRelay relay, Path source) throws Exception {
        assertThat(relay.run(command(), 0)).as(this::report).isZero();
        Predicate<String> linkable = linkable();
        List<Person> fresh = Run.hcm("query", source, "Employee", "--where", "active = true")
                .exits(0)
                .out()
                .lines()
                .map(line -> JsonTrees.read(Json.of(line)))
                .map(record -> new Person(
                        record.path("employeeId").asText(""),
                        record.path("firstName").asText(""),
                        record.path("lastName").asText(""),
                        record.path("jobTitle").asText(""),
                        Optional.of(record.path("managerId").asText(""))
                                .filter(linkable)
                                .orElse("")))
                .toList();
        assertThat(fresh).filteredOn(person -> !person.managerId().isEmpty()).hasSizeGreaterThan(20);
        assertThat(held()).as(this::report).hasSizeGreaterThan(20).containsExactlyInAnyOrderElementsOf(fresh);
    }

    private ProcessBuilder command() {
        // A killed process leaves SQLite's library in its temporary folder.
        return Built.hcm(
                        List.of("-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder),
                        "run",
                        folder.resolve("flow.yaml"))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
    }

    private String report() {
        try {
            return "Seed " + seed + "\n" + String.join("\n", story) + "\n" + Files.readString(folder.resolve("output"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
