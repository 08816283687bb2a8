package io.hcmconnect.sync.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.delivery.FieldSet;
import io.hcmconnect.delivery.KeyEvents;
import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.Ledger;
import io.hcmconnect.delivery.LedgerEntry;
import io.hcmconnect.delivery.LedgerEntryJson;
import io.hcmconnect.delivery.Places;
import io.hcmconnect.delivery.TargetCopy;
import io.hcmconnect.spi.result.Change;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredLedgerTest {
    private static final Ledger.Id ID = Ledger.Id.record("000001");
    private static final TargetIdentity TARGET = new TargetIdentity("a", "b", false);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunSeesItsLastEditOnceThatHasLeftTheHeap(boolean staged) {
        try (StateStore store = StateStore.open(folder.resolve("state.db"));
                FeedLease lease = store.lease("staff")) {
            StoredLedger ledger = lease.open(TARGET, FeedPosition.NONE, Map.of());
            if (staged) {
                ledger.stage();
            }
            assertThat(ledger.get(ID)).isEmpty();
            for (LedgerEntry entry : List.of(delivered(ID.key(), 1), parked())) {
                ledger.put(entry);
                assertThat(unread(ledger, 9)).containsExactly(ID.key());
                assertThat(ledger.get(ID)).contains(entry);
                assertThat(LedgerEntryJson.read(LedgerEntryJson.write(entry))).isEqualTo(entry);
            }
            ledger.restore(ID, Optional.empty());
            assertThat(unread(ledger, 9)).isEmpty();
            assertThat(ledger.get(ID)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1500, 10_500})
    void fewOrManyKeysThatAreDueComeInPagesByKey(int count) {
        try (StateStore store = StateStore.open(folder.resolve("state.db"));
                FeedLease lease = store.lease("staff")) {
            StoredLedger ledger = lease.open(TARGET, FeedPosition.NONE, Map.of());
            List<String> due = IntStream.range(0, count)
                    .mapToObj(n -> Integer.toHexString(Integer.reverse(n)))
                    .toList();
            for (String key : due) {
                ledger.put(LedgerEntry.parked(key));
                ledger.put(delivered(key + "-sent", 1));
            }

            List<String> read = Stream.iterate(
                            ledger.keys(Ledger.Selection.RECORDS_TO_RECHECK, 2, Optional.empty()),
                            page -> !page.isEmpty(),
                            page -> ledger.keys(
                                    Ledger.Selection.RECORDS_TO_RECHECK, 2, Optional.of(page.get(page.size() - 1))))
                    .flatMap(List::stream)
                    .toList();

            assertThat(read).isEqualTo(due.stream().sorted().toList());
            KeyState first = store.parked("staff", Optional.empty(), 1).get(0);
            assertThat(store.parked("staff", Optional.of(first), 3))
                    .map(KeyState::key)
                    .isEqualTo(read.subList(1, 4));
        }
    }

    @Test
    void aStagedEntryHidesTheStoredOne() {
        try (StateStore store = StateStore.open(folder.resolve("state.db"));
                FeedLease lease = store.lease("staff")) {
            StoredLedger ledger = lease.open(TARGET, FeedPosition.NONE, Map.of());
            Stream.of("c", "b", "a").forEach(key -> ledger.put(delivered(key, 1)));
            assertThat(unread(ledger, 2)).hasSize(3);
            ledger.stage();
            ledger.put(delivered("b", 2));

            List<String> claims = new ArrayList<>();
            ledger.forEachClaim(
                    (key, places) -> claims.add(key + places.locators().values()));
            assertThat(unread(ledger, 2)).containsExactly("a", "c");
            assertThat(claims).containsExactlyInAnyOrder("a[users/1]", "b[users/2]", "c[users/1]");
        }
    }

    @Test
    void rowsThatWereReadAheadAreNeitherStaleNorOfAnotherTarget() {
        List<String> keys = IntStream.range(0, 600).mapToObj(key -> "k" + key).toList();
        try (StateStore store = StateStore.open(folder.resolve("state.db"));
                FeedLease staff = store.lease("staff");
                FeedLease pay = store.lease("pay")) {
            List<StoredLedger> both = Stream.of(staff, pay)
                    .map(lease -> lease.open(TARGET, FeedPosition.NONE, Map.of()))
                    .toList();
            for (List<String> some : List.of(keys.subList(0, 5), keys.subList(5, 600))) {
                for (int run = 1; run <= 2; run++) {
                    for (String key : some) {
                        both.get(run - 1).put(delivered(key, run));
                    }
                    assertThat(unread(both.get(run - 1), 9)).containsAll(some);
                }
            }
            StoredLedger ledger = staff.peek(TARGET);
            for (String key : keys.subList(0, 300)) {
                assertThat(ledger.get(Ledger.Id.record(key))).contains(delivered(key, 1));
            }
            ledger.put(delivered("k301", 3));
            assertThat(unread(ledger, 1)).containsExactly("k301");

            assertThat(ledger.get(Ledger.Id.record("k301"))).contains(delivered("k301", 3));
            assertThat(ledger.get(new Ledger.Id("k302", true))).isEmpty();
            assertThat(ledger.get(Ledger.Id.record("k0"))).contains(delivered("k0", 1));
        }
    }

    private static List<String> unread(Ledger ledger, long run) {
        return ledger.keys(Ledger.Selection.UNREAD_IN_TARGET, run, Optional.empty());
    }

    private static LedgerEntry delivered(String key, long run) {
        KeyState state = new KeyState(
                key,
                false,
                Optional.empty(),
                KeyState.Status.DELIVERED,
                "",
                Instant.EPOCH,
                run,
                Optional.of(Instant.EPOCH));
        return new LedgerEntry(
                state,
                new TargetCopy(true, "hash", "address", FieldSet.parse("AQI"), "digest"),
                new Places(Map.of("%016d".formatted(run), "users/" + run), false),
                LedgerEntry.Recheck.NEVER,
                KeyEvents.NONE);
    }

    /** Differs from a delivered one in every column that is no part of the key. */
    private static LedgerEntry parked() {
        KeyState state = new KeyState(
                ID.key(),
                false,
                Optional.of("21001"),
                KeyState.Status.PARKED,
                "Refused.",
                Instant.ofEpochSecond(1),
                2,
                Optional.empty());
        List<KeyEvents.Dated> hire = List.of(new KeyEvents.Dated(Change.Event.HIRE, Optional.empty()));
        return new LedgerEntry(
                state,
                TargetCopy.ABSENT,
                new Places(Map.of("a".repeat(16), "{\"id\":\"a b\"}", "b".repeat(16), ""), true),
                LedgerEntry.Recheck.NEXT_RUN,
                new KeyEvents(hire, hire));
    }
}
