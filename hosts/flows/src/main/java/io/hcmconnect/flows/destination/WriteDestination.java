package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.mapping.Message;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.Outcome.Status;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.sync.Parcel;
import io.hcmconnect.sync.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A connector's write. A record is delivered when all its rows are applied.
 *
 * @param purge present if each request replaces its groups
 */
record WriteDestination(WriteOperation writes, WriteRequest request, Optional<PurgeGuard> purge)
        implements Destination.PerRecord {
    @Override
    public void check(Message message) {
        purge.ifPresent(guard -> guard.check(message.parcel()));
    }

    @Override
    public void rehearse(List<Message> batch, Target.Outcomes outcomes) {
        Map<Long, Outcome> refusals = new HashMap<>();
        writes.plan(request, rows(batch)).refusals().forEach(row -> refusals.put(row.index(), row));
        report(batch, refusals, Status.APPLIED, true, outcomes);
    }

    @Override
    public Plan plan(List<Message> messages) {
        List<String> keys = messages.stream()
                .flatMap(message -> message.rows().stream()
                        .map(row -> message.parcel().change().key()))
                .toList();
        return writes.plan(request, rows(messages)).describe(index -> "A row of " + keys.get((int) index));
    }

    @Override
    public void send(List<Message> batch, Target.Outcomes outcomes) {
        Map<Long, Outcome> results = new HashMap<>();
        boolean complete = false;
        try (Results<Outcome> written = writes.write(request, rows(batch))) {
            written.forEachRemaining(outcome -> results.put(outcome.index(), outcome));
            complete = true;
        } finally {
            report(batch, results, Status.UNKNOWN, complete, outcomes);
        }
    }

    /** @param otherwise the status of a row that has no result */
    private static void report(
            List<Message> batch,
            Map<Long, Outcome> results,
            Status otherwise,
            boolean serviceUp,
            Target.Outcomes outcomes) {
        long index = 0;
        for (Message message : batch) {
            List<Outcome> own = new ArrayList<>();
            for (Json row : message.rows()) {
                own.add(results.getOrDefault(index, new Outcome(index, row, otherwise, "No result came.")));
                index++;
            }
            report(message.parcel(), own, serviceUp, outcomes);
        }
    }

    private static void report(Parcel parcel, List<Outcome> rows, boolean serviceUp, Target.Outcomes outcomes) {
        Set<Status> seen = rows.stream().map(Outcome::status).collect(Collectors.toSet());
        String reason = reason(rows);
        if (Set.of(Status.APPLIED).containsAll(seen)) {
            outcomes.delivered(parcel);
        } else if (seen.contains(Status.APPLIED)) {
            outcomes.unknown(parcel, "Only some of its rows were written. " + reason);
        } else if (seen.contains(Status.UNKNOWN)) {
            outcomes.unknown(parcel, reason);
        } else if (!serviceUp && !seen.contains(Status.REJECTED)) {
            outcomes.notSent(parcel);
        } else {
            outcomes.rejected(parcel, reason.isEmpty() ? rows.get(0).message() : reason);
        }
    }

    private static String reason(List<Outcome> rows) {
        return rows.stream()
                .filter(row -> row.status() == Status.REJECTED || row.status() == Status.UNKNOWN)
                .map(Outcome::message)
                .distinct()
                .collect(Collectors.joining(" "));
    }

    private static Iterator<Json> rows(List<Message> messages) {
        return messages.stream().flatMap(message -> message.rows().stream()).iterator();
    }
}
