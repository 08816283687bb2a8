package io.hcmconnect.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.RunInProgressException;
import io.hcmconnect.sync.state.StateStore;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFileTest extends OnAFeed {
    @Test
    void isPrivate() throws IOException {
        baseline("1");

        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .isEqualTo("rw-------"));
        }
    }

    @Test
    void refusesAForeignOrNewerFileAndLeavesItAlone() throws Exception {
        Path text = Files.writeString(folder.resolve("notes.txt"), "These are somebody's notes.");
        execute("other.db", "create table things (name)");
        execute("state.db", "pragma user_version = 3");

        assertThatThrownBy(() -> StateStore.open(text)).hasMessageContaining("is not a state file");
        assertThatThrownBy(() -> StateStore.open(folder.resolve("other.db")))
                .hasMessageContaining("is not a state file");
        assertThatThrownBy(() -> StateStore.open(folder.resolve("state.db"))).hasMessageContaining("has version 3");
        assertThatThrownBy(() -> StateStore.open(folder.resolve("no/state.db")))
                .hasMessageContaining("no such file or folder");
        assertThat(text).hasContent("These are somebody's notes.");
    }

    private void execute(String file, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(file));
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void aNewFeedInheritsNothingFromANameThatARenameTook() {
        baseline("1");
        Sync.of(store, "taken", feed, QUERY).run(Target.each(outgoing -> {}), TRIGGER);
        store.rename(NAME, "taken");

        Receipt first = Sync.of(store, "new", feed, QUERY).run(Target.each(outgoing -> {}), TRIGGER);

        assertThat(first.counts().delivered()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileThatIsLostOrEmptiedIsNeverTakenForANewOne(boolean emptied) throws IOException {
        baseline("1");
        close();
        Files.delete(folder.resolve("state.db"));
        if (emptied) {
            Files.createFile(folder.resolve("state.db"));
        }
        open();

        assertThatThrownBy(this::run).hasMessageContaining("has run before");
        assertThatThrownBy(this::run).hasMessageContaining("has run before");
        assertThat(sync().newBaseline(replica.stream(), TRIGGER).run()).isEqualTo(2);
        assertThat(run()).isEmpty();
    }

    @Test
    void anOldCopyIsNoticedAndTheTargetIsPutRight() throws IOException {
        baseline("1");
        close();
        Files.copy(folder.resolve("state.db"), folder.resolve("backup.db"));
        open();
        feed.set("1", "B");
        feed.set("2", "A");
        run();
        feed.set("1", "A");
        feed.remove("2");
        close();
        Files.move(folder.resolve("backup.db"), folder.resolve("state.db"), StandardCopyOption.REPLACE_EXISTING);
        open();

        Receipt receipt = sync().run(replica.stream(), TRIGGER);

        assertThat(replica.records).isEqualTo(feed.truth());
        assertThat(receipt.run()).isEqualTo(3);
        assertThat(receipt.warnings()).singleElement().asString().contains("old copy");
        assertThat(run()).isEmpty();
    }

    @Test
    void aBackupIsNoticedOnAMachineThatLacksTheLockFile() throws IOException {
        baseline("1");
        close();
        Files.copy(folder.resolve("state.db"), folder.resolve("backup.db"));
        open();
        feed.set("2", "A");
        run();
        feed.remove("2");
        close();
        Files.move(folder.resolve("backup.db"), folder.resolve("state.db"), StandardCopyOption.REPLACE_EXISTING);
        Files.delete(folder.resolve("state.db-lock"));
        open();

        Receipt receipt = sync().run(replica.stream(), TRIGGER);

        assertThat(replica.records).isEqualTo(feed.truth());
        assertThat(receipt.warnings()).singleElement().asString().contains("old copy");
        assertThat(run()).isEmpty();
    }

    @Test
    void aRenamedFeedIsNotTakenForABackup() {
        baseline("1");
        store.rename(NAME, "renamed");

        Receipt receipt = Sync.of(store, "renamed", feed, QUERY).run(replica.stream(), TRIGGER);

        assertThat(receipt.warnings()).isEmpty();
        assertThat(receipt.counts().delivered()).isZero();
    }

    @Test
    void anOldCopyIsDistrustedForEveryTarget() throws IOException {
        baseline("1");
        close();
        Files.copy(folder.resolve("state.db"), folder.resolve("backup.db"));
        open();
        feed.set("1", "B");
        run();
        feed.set("1", "A");
        close();
        Files.move(folder.resolve("backup.db"), folder.resolve("state.db"), StandardCopyOption.REPLACE_EXISTING);
        open();
        sync().between("", "production").run(new Replica().stream(), TRIGGER);

        run();

        assertThat(replica.records).isEqualTo(feed.truth());
    }

    @Test
    void aWarningOutlivesTheRunThatDies() {
        feed.set("1", "A");
        feed.set("2", "A");
        Target.Batched diesAtTheSecond = new Target.Batched() {
            @Override
            public void send(List<OutgoingChange> batch, Target.Outcomes outcomes) {
                if (batch.get(0).change().key().equals("2")) {
                    crash();
                }
                outcomes.pending(batch.get(0), "It awaits approval.");
            }

            @Override
            public int batchSize() {
                return 1;
            }
        };

        assertThatThrownBy(() -> sync().run(diesAtTheSecond, TRIGGER)).isInstanceOf(Crash.class);

        assertThat(store.run(1).orElseThrow().warnings())
                .singleElement()
                .asString()
                .endsWith("E1.");
    }

    @Test
    void takesAnyFileName() {
        try (StateStore odd = StateStore.open(folder.resolve("a b?mode=ro#%41.db"))) {
            Sync.of(odd, NAME, feed, QUERY).run(replica.stream(), TRIGGER);

            assertThat(odd.names()).containsExactly(NAME);
            assertThat(folder.resolve("a b?mode=ro#%41.db")).isNotEmptyFile();
        }
    }

    @Test
    void duringARunOthersCanReadAndRunOtherNamesButNotThisOne() {
        feed.set("1", "A");
        Runnable meanwhile = () -> {
            try (StateStore second = StateStore.open(folder.resolve("state.db"))) {
                assertThat(second.runs(NAME, Long.MAX_VALUE, 5))
                        .extracting(Receipt::status)
                        .containsExactly(Receipt.Status.RUNNING);
                assertThat(second.why(NAME, "E1"))
                        .extracting(KeyState::status)
                        .containsExactly(KeyState.Status.IN_DOUBT);
                assertThatThrownBy(() -> Sync.of(second, NAME, feed, QUERY).run(replica.stream(), TRIGGER))
                        .isInstanceOf(RunInProgressException.class);
                Sync.of(second, "other", feed, QUERY).run(replica.stream(), TRIGGER);
            }
        };

        sync().run(Target.each(outgoing -> CompletableFuture.runAsync(meanwhile).join()), TRIGGER);

        assertThat(store.names()).containsExactly("other", NAME);
    }

    @Test
    void pagesReceiptsAndParkedKeys() {
        feed.unreadable.addAll(List.of("1", "2", "3"));
        baseline("1", "2", "3");
        run();
        run();

        assertThat(store.runs(NAME, 3, 1)).extracting(Receipt::run).containsExactly(2L);
        assertThat(store.firstRun(NAME)).isEqualTo(store.run(1).map(Receipt::started));
        List<KeyState> first = store.parked(NAME, Optional.empty(), 2);
        assertThat(store.parked(NAME, Optional.of(first.get(1)), 2))
                .extracting(KeyState::key)
                .containsExactly("3");
    }

    @Test
    void aKilledProcessLeavesNoLockAndLosesNothing() throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.sqlite.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Stalls.class.getName(),
                        folder.resolve("state.db").toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader out = process.inputReader()) {
            assertThat(out.readLine()).isEqualTo("delivered");
            assertThatThrownBy(this::run).isInstanceOf(RunInProgressException.class);
            assertThat(store.run(1).orElseThrow().status()).isEqualTo(Receipt.Status.RUNNING);
        } finally {
            process.toHandle().destroyForcibly();
            process.waitFor();
        }

        assertThat(store.run(1).orElseThrow().status()).isEqualTo(Receipt.Status.DIED);
        assertThat(store.run(1).orElseThrow().knownCounts()).isEmpty();
        assertThat(run()).containsExactly("delete 1");
    }

    /** Delivers one record, and waits to be killed. */
    static final class Stalls {
        public static void main(String[] arguments) {
            MemoryFeed feed = new MemoryFeed();
            feed.set("1", "A");
            Target target = Target.each(outgoing -> {
                System.out.println("delivered");
                new CompletableFuture<Void>().orTimeout(2, TimeUnit.MINUTES).join();
            });
            Sync.of(StateStore.open(Path.of(arguments[0])), NAME, feed, QUERY).run(target, TRIGGER);
        }
    }
}
