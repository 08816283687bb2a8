package io.hcmconnect.sync.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.result.Change;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LedgerTest {
    private static final Ledger.Id ID = Ledger.Id.record("000001");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunSeesItsLastEditOnceThatHasLeftTheHeap(boolean staged) {
        try (StateStore store = StateStore.open(folder.resolve("state.db"));
                Lease lease = store.lease("staff")) {
            Ledger ledger = lease.ledger();
            if (staged) {
                ledger.stage();
            }
            assertThat(ledger.get(ID)).isEmpty();

            for (Entry entry : List.of(delivered(ID.key(), 1), parked())) {
                ledger.put(entry);
                ledger.spill();
                assertThat(ledger.get(ID)).contains(entry);
            }

            ledger.restore(ID, Optional.empty());
            ledger.spill();
            assertThat(ledger.get(ID)).isEmpty();
        }
    }

    @Test
    void aStagedEntryHidesTheStoredOneFromTheSweep() {
        try (StateStore store = StateStore.open(folder.resolve("state.db"));
                Lease lease = store.lease("staff")) {
            Ledger ledger = lease.ledger();
            Stream.of("c", "b", "a").forEach(key -> ledger.put(delivered(key, 1)));
            ledger.spill();
            ledger.stage();
            ledger.put(delivered("b", 2));
            ledger.spill();

            List<String> unread = new ArrayList<>();
            ledger.heldAndUnread(2, unread::addAll);

            assertThat(unread).containsExactly("a", "c");
        }
    }

    private static Entry delivered(String key, long run) {
        KeyState state = new KeyState(
                key,
                false,
                Optional.empty(),
                KeyState.Status.DELIVERED,
                "",
                Instant.EPOCH,
                run,
                Optional.of(Instant.EPOCH));
        return new Entry(state, true, "hash", Entry.Recheck.NEVER, Events.NONE);
    }

    /** Differs from a delivered one in every column that is no part of the key. */
    private static Entry parked() {
        KeyState state = new KeyState(
                ID.key(),
                false,
                Optional.of("21001"),
                KeyState.Status.PARKED,
                "Refused.",
                Instant.ofEpochSecond(1),
                2,
                Optional.empty());
        List<Events.Dated> hire = List.of(new Events.Dated(Change.Event.HIRE, Optional.empty()));
        return new Entry(state, false, "", Entry.Recheck.NEXT_RUN, new Events(hire, hire));
    }
}
