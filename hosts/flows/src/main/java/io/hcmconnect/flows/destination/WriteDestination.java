package io.hcmconnect.flows.destination;

import io.hcmconnect.delivery.TargetComparison;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.flows.mapping.MappedRecord;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.Outcome.Status;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A connector's write. A record is delivered when all its rows are applied.
 *
 * @param placeFields the target's fields that name what a row writes: its key, or with a full purge its whole group
 * @param generatedKeys those of them in which 0 asks for a new record
 * @param dateKeys those of them that are dates
 * @param purges whether each request replaces its groups, and so erases whatever it lacks
 * @param disabling tells the rows that leave an account disabled
 */
record WriteDestination(
        WriteOperation writes,
        WriteRequest request,
        boolean isMissing,
        String identity,
        List<String> placeFields,
        List<String> generatedKeys,
        List<String> dateKeys,
        boolean purges,
        boolean leavesAbsentFieldsAlone,
        Predicate<Json> disabling,
        TargetComparison.Drift drift,
        boolean comparesFirst)
        implements Destination.PerRecord {
    @Override
    public void check(MappedRecord message) {
        if (purges && message.outgoing().change().kind() == Change.Kind.DELTA) {
            throw BodyEncoder.refusal(
                    "A full purge needs the whole record, and this is a delta. The next run reads it whole.");
        }
    }

    @Override
    public TargetAddress address(MappedRecord message) {
        Stream<String> options = new TreeMap<>(request.options())
                .entrySet().stream().map(option -> option.getKey() + "=" + option.getValue());
        return new TargetAddress(
                Stream.concat(
                                Stream.of(
                                        request.action().name(),
                                        request.pickLists().map(Enum::name).orElse("")),
                                options)
                        .collect(Collectors.joining("\n")),
                request.action() == WriteRequest.Action.CREATE
                        ? Map.of()
                        : TargetAddress.placesOf(
                                message.rows().stream()
                                        .filter(row -> !asksForANewKey(row))
                                        .toList(),
                                placeFields));
    }

    private boolean asksForANewKey(Json row) {
        return generatedKeys.stream()
                .anyMatch(key -> JsonTrees.read(row).path(key).asText().strip().matches("0+"));
    }

    @Override
    public String placeScheme() {
        return request.action() == WriteRequest.Action.CREATE ? "" : identity;
    }

    @Override
    public boolean merges() {
        return true;
    }

    @Override
    public boolean disables(MappedRecord message) {
        return message.rows().stream().anyMatch(disabling);
    }

    @Override
    public List<List<Difference>> compare(List<MappedRecord> messages) {
        List<Json> rows =
                messages.stream().flatMap(message -> message.rows().stream()).toList();
        Iterator<Difference> differences = writes.compare(request, rows).iterator();
        return messages.stream()
                .map(message ->
                        message.rows().stream().map(row -> differences.next()).toList())
                .toList();
    }

    @Override
    public Predicate<MappedRecord> safeToRepeat() {
        Predicate<Json> safe = writes.safeToRepeat(request);
        return message -> message.rows().stream().allMatch(safe);
    }

    @Override
    public void rehearse(List<MappedRecord> batch, Target.Outcomes outcomes) {
        Map<Long, Outcome> refusals = new HashMap<>();
        writes.refusals(request, rows(batch)).forEach(row -> refusals.put(row.index(), row));
        report(batch, refusals, Status.APPLIED, true, outcomes);
    }

    @Override
    public Plan plan(List<MappedRecord> messages) {
        List<String> keys = withTwins(messages).stream()
                .map(twins -> twins.get(0))
                .flatMap(message -> message.rows().stream()
                        .map(row -> message.outgoing().change().key()))
                .toList();
        return writes.plan(request, rows(messages)).describe(index -> "A row of " + keys.get((int) index));
    }

    @Override
    public void send(List<MappedRecord> batch, Target.Outcomes outcomes) {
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
    private void report(
            List<MappedRecord> batch,
            Map<Long, Outcome> results,
            Status otherwise,
            boolean serviceUp,
            Target.Outcomes outcomes) {
        boolean anyApplied = results.values().stream().anyMatch(row -> row.status() == Status.APPLIED);
        long index = 0;
        for (List<MappedRecord> twins : withTwins(batch)) {
            List<Outcome> own = new ArrayList<>();
            for (Json row : twins.get(0).rows()) {
                own.add(results.getOrDefault(
                        index,
                        new Outcome(
                                index,
                                row,
                                otherwise,
                                "The target gave no result for it, so it may or may not have been written.")));
                index++;
            }
            for (MappedRecord message : twins) {
                // "Not found" counts as deleted only if another delete worked, or the record may never have arrived.
                // Otherwise the map may name the wrong key.
                if (isDeleteOfNothing(own) && (anyApplied || absenceIsExplained(message.outgoing()))) {
                    outcomes.notFound(message.outgoing());
                } else {
                    report(message.outgoing(), own, serviceUp, outcomes);
                }
            }
        }
    }

    private static void report(
            OutgoingChange outgoing, List<Outcome> rows, boolean serviceUp, Target.Outcomes outcomes) {
        Set<Status> seen = rows.stream().map(Outcome::status).collect(Collectors.toSet());
        String reason = reason(rows);
        if (Set.of(Status.APPLIED).containsAll(seen)) {
            rows.stream()
                    .filter(Outcome::unfinished)
                    .findFirst()
                    .ifPresentOrElse(
                            row -> outcomes.unfinished(outgoing, row.message()), () -> outcomes.delivered(outgoing));
        } else if (seen.contains(Status.APPLIED)) {
            outcomes.unknown(outgoing, "Only some of its rows were written. " + reason);
        } else if (seen.contains(Status.UNKNOWN)) {
            outcomes.unknown(outgoing, reason);
        } else if (!serviceUp && !seen.contains(Status.REJECTED)) {
            outcomes.notSent(outgoing);
        } else {
            outcomes.rejected(outgoing, reason.isEmpty() ? rows.get(0).message() : reason);
        }
    }

    /** In a target that the flow keeps in step, a row that is gone from its own key was removed by somebody else. */
    private boolean absenceIsExplained(OutgoingChange delete) {
        return isMissing
                || !delete.surelyInTarget()
                || (delete.atItsOwnPlace() && drift != TargetComparison.Drift.IGNORE);
    }

    private boolean isDeleteOfNothing(List<Outcome> rows) {
        return request.action() == WriteRequest.Action.DELETE
                && !rows.isEmpty()
                && rows.stream().allMatch(Outcome::notFound);
    }

    private static String reason(List<Outcome> rows) {
        return rows.stream()
                .filter(row -> row.status() == Status.REJECTED || row.status() == Status.UNKNOWN)
                .map(Outcome::message)
                .distinct()
                .collect(Collectors.joining(" "));
    }

    private static Iterator<Json> rows(List<MappedRecord> messages) {
        return withTwins(messages).stream()
                .flatMap(twins -> twins.get(0).rows().stream())
                .iterator();
    }

    /** Two records of one person can leave with the same rows. Those go once, since a write refuses a repeated key. */
    private static List<List<MappedRecord>> withTwins(List<MappedRecord> messages) {
        List<List<MappedRecord>> all = new ArrayList<>();
        Map<List<Json>, List<MappedRecord>> deletes = new HashMap<>();
        for (MappedRecord message : messages) {
            List<MappedRecord> twins = message.outgoing().change().kind() == Change.Kind.DELETE
                    ? deletes.computeIfAbsent(message.rows(), rows -> new ArrayList<>())
                    : new ArrayList<>();
            if (twins.isEmpty()) {
                all.add(twins);
            }
            twins.add(message);
        }
        return all;
    }
}
