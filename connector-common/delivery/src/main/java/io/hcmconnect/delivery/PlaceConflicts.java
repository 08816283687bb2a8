package io.hcmconnect.delivery;

import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.result.Change;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds the records that claim a place in the target at which a run is about to write or delete. */
final class PlaceConflicts implements AutoCloseable {
    private final KeySet written = new KeySet();
    private final KeySet vacated = new KeySet();

    /** Two claimants for each place that has a conflict, which is enough to name another one to each. */
    private final Map<String, Set<String>> claimants = new HashMap<>();

    void add(Proposal proposal) {
        proposal.places().hashes().forEach((proposal.change().kind() == Change.Kind.DELETE ? vacated : written)::add);
    }

    /**
     * Call it once the ledger has the claims of the whole run. A record that has given up a place, and is about to be
     * overwritten there, loses its content in the ledger. Otherwise it would pass for unchanged on its return.
     */
    void find(Ledger ledger) {
        if (written.size() + vacated.size() == 0) {
            return;
        }
        List<String> overwritten = new ArrayList<>();
        try (KeySet claimed = new KeySet()) {
            ledger.forEachClaim((key, places) -> places.hashes().forEach(place -> {
                if (places.givenUp()) {
                    if (written.contains(place)) {
                        overwritten.add(key);
                    }
                } else if ((written.contains(place) && !claimed.add(place))
                        || (vacated.size() > 0 && vacated.contains(place))) {
                    claimants.putIfAbsent(place, new TreeSet<>());
                }
            }));
        }
        overwritten.forEach(key -> ledger.get(Ledger.Id.record(key))
                .ifPresent(entry -> ledger.put(entry.with(entry.copy().withoutContent()))));
        if (!claimants.isEmpty()) {
            ledger.forEachClaim((key, places) -> places.claimed().forEach(place -> {
                Set<String> keys = claimants.get(place);
                if (keys != null && keys.size() < 2) {
                    keys.add(key);
                }
            }));
        }
    }

    /** The key of another record that claims one of the proposal's places. */
    Optional<String> rival(Proposal proposal) {
        return proposal.places().hashes().stream()
                .flatMap(place -> claimants.getOrDefault(place, Set.of()).stream())
                .filter(key -> !key.equals(proposal.change().key()))
                .findFirst();
    }

    @Override
    public void close() {
        try (written) {
            vacated.close();
        }
    }
}
