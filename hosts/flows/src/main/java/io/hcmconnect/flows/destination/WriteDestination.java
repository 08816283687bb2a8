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
import java.util.Set;
import java.util.stream.Collectors;

/** A connector's write. A record is delivered when all its rows are applied. */
record WriteDestination(WriteOperation writes, WriteRequest request) implements Destination.PerRecord {
    @Override
    public void check(Message message) {}

    @Override
    public Plan plan(List<Message> messages) {
        return writes.plan(request, rows(messages));
    }

    @Override
    public void send(List<Message> batch, Target.Outcomes outcomes) {
        Map<Long, Outcome> results = new HashMap<>();
        boolean complete = false;
        try (Results<Outcome> written = writes.write(request, rows(batch))) {
            written.forEachRemaining(outcome -> results.put(outcome.index(), outcome));
            complete = true;
        } finally {
            long index = 0;
            for (Message message : batch) {
                List<Outcome> own = new ArrayList<>();
                for (Json row : message.rows()) {
                    own.add(results.getOrDefault(index, new Outcome(index, row, Status.UNKNOWN, "No result came.")));
                    index++;
                }
                report(message.parcel(), own, complete, outcomes);
            }
        }
    }

    private static void report(Parcel parcel, List<Outcome> rows, boolean serviceUp, Target.Outcomes outcomes) {
        Set<Status> seen = rows.stream().map(Outcome::status).collect(Collectors.toSet());
        String reason = rows.stream()
                .filter(row -> row.status() == Status.REJECTED || row.status() == Status.UNKNOWN)
                .map(Outcome::message)
                .distinct()
                .collect(Collectors.joining(" "));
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

    private static Iterator<Json> rows(List<Message> messages) {
        return messages.stream().flatMap(message -> message.rows().stream()).iterator();
    }
}
