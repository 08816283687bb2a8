package io.hcmconnect.sync;

import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.sync.state.Entry;
import io.hcmconnect.sync.state.Ledger;
import io.hcmconnect.sync.state.Receipt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Sends named employees again. It reads them under the feed's lock, so no run can have delivered anything newer. */
final class Resend {
    private final Run run;
    private final Map<String, Set<String>> keys = new LinkedHashMap<>();
    private final Map<String, String> problems = new HashMap<>();

    Resend(Run run, List<String> employeeIds) {
        this.run = run;
        employeeIds.forEach(id -> keys.put(id, new LinkedHashSet<>()));
    }

    void send(Delivery delivery) {
        Reads reads = new Reads(run, delivery);
        try (Results<FeedItem> items = run.sync.feed.fetchEmployees(List.copyOf(keys.keySet()))) {
            while (items.hasNext()) {
                FeedItem item = items.next();
                if (item instanceof Rejected rejected
                        && rejected.key().filter(keys::containsKey).isPresent()) {
                    problems.put(rejected.key().orElseThrow(), rejected.reason());
                    continue;
                }
                if (item instanceof Change change) {
                    change.employeeId().map(keys::get).ifPresent(found -> found.add(change.key()));
                    item = run.sync.announces ? announced(change) : change;
                }
                reads.take(item, Delivery.Origin.RESEND, OptionalLong.empty());
            }
        }
        if (!run.sync.announces) {
            lookUpMissing(delivery, reads);
        }
        keys.forEach((id, found) -> {
            if (found.isEmpty()) {
                run.countParked(Rejected.of(id, problem(id)), false);
            }
        });
    }

    private static Change announced(Change change) {
        return new Change(
                change.key(),
                Change.Kind.ANNOUNCEMENT,
                change.record(),
                change.event(),
                change.effectiveDate(),
                change.employeeId());
    }

    /** A record that the employee had and no longer has must leave the target. */
    private void lookUpMissing(Delivery delivery, Reads reads) {
        List<String> missing = new ArrayList<>();
        keys.forEach((id, found) -> run.ledger.keysOf(id).stream()
                .filter(key -> delivery.entry(Ledger.Id.record(key))
                        .filter(entry -> entry.held() || entry.recheck() != Entry.Recheck.NEVER)
                        .isPresent())
                .forEach(key -> {
                    if (found.add(key)) {
                        missing.add(key);
                    }
                }));
        reads.fetch(run.sync.retryFeed, missing, reads::lookedUp);
    }

    Resent report(Receipt receipt) {
        List<Resent.Employee> employees = new ArrayList<>();
        keys.forEach((id, found) -> employees.add(new Resent.Employee(
                id,
                found.stream()
                        .flatMap(key -> run.ledger.get(new Ledger.Id(key, run.sync.announces)).stream())
                        .map(Entry::state)
                        .toList(),
                found.isEmpty() ? Optional.of(problem(id)) : Optional.empty())));
        return new Resent(receipt, List.copyOf(employees));
    }

    private String problem(String id) {
        return problems.getOrDefault(id, "The source gave no record for this ID.");
    }
}
