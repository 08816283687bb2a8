package io.hcmconnect.delivery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the brake keeps from run to run.
 *
 * @param recent the harm that has passed without approval in the last 24 hours
 * @param holds what awaits approval
 * @param exportedRows the size of the last full export
 */
public record BrakeState(List<Passed> recent, List<Hold> holds, long exportedRows) {
    public static final BrakeState EMPTY = new BrakeState(List.of(), List.of(), 0);

    private static final Duration SPAN = Duration.ofHours(24);

    /** @param count below zero for an export that has grown */
    public record Passed(DestructiveChange destructiveChange, Instant time, long count) {}

    /**
     * @param members a checksum of the keys, by which an approval covers this very set
     * @param since the first run that held this set
     * @param earlier what had passed in the 24 hours before. It goes on counting, so that waiting releases nothing.
     */
    public record Hold(DestructiveChange destructiveChange, long members, long since, long earlier) {
        Hold without(long someMembers) {
            return new Hold(destructiveChange, members - someMembers, since, earlier);
        }
    }

    public BrakeState {
        recent = List.copyOf(recent);
        holds = List.copyOf(holds);
    }

    Optional<Hold> hold(DestructiveChange destructiveChange) {
        return holds.stream()
                .filter(hold -> hold.destructiveChange().equals(destructiveChange))
                .findFirst();
    }

    long passed(DestructiveChange destructiveChange) {
        return Math.max(
                0,
                recent.stream()
                        .filter(past -> past.destructiveChange().equals(destructiveChange))
                        .mapToLong(Passed::count)
                        .sum());
    }

    BrakeState at(Instant now) {
        return new BrakeState(
                recent.stream()
                        .filter(past -> past.time().plus(SPAN).isAfter(now))
                        .toList(),
                holds,
                exportedRows);
    }

    /** What passes within one hour is kept as one sum, so that frequent runs do not lengthen the list. */
    BrakeState passing(DestructiveChange destructiveChange, long count, Instant now) {
        Map<Boolean, List<Passed>> thisHour = recent.stream()
                .collect(Collectors.partitioningBy(past -> past.destructiveChange()
                                .equals(destructiveChange)
                        && past.time().truncatedTo(ChronoUnit.HOURS).equals(now.truncatedTo(ChronoUnit.HOURS))));
        List<Passed> all = new ArrayList<>(thisHour.getOrDefault(false, List.of()));
        all.add(new Passed(
                destructiveChange,
                now,
                count
                        + thisHour.getOrDefault(true, List.of()).stream()
                                .mapToLong(Passed::count)
                                .sum()));
        return new BrakeState(all, holds, exportedRows);
    }

    /** An approval starts the count afresh. */
    BrakeState approving(DestructiveChange destructiveChange) {
        return new BrakeState(
                recent.stream()
                        .filter(past -> !past.destructiveChange().equals(destructiveChange))
                        .toList(),
                holds.stream()
                        .filter(hold -> !hold.destructiveChange().equals(destructiveChange))
                        .toList(),
                exportedRows);
    }

    BrakeState holding(Hold hold) {
        return new BrakeState(
                recent,
                Stream.concat(
                                holds.stream()
                                        .filter(other ->
                                                !other.destructiveChange().equals(hold.destructiveChange())),
                                Stream.of(hold))
                        .toList(),
                exportedRows);
    }

    BrakeState withoutHolds() {
        return new BrakeState(recent, List.of(), exportedRows);
    }

    BrakeState exported(long rows) {
        return new BrakeState(recent, holds, rows);
    }

    /** As JSON, which {@link #parse} reads. */
    public String text() {
        ObjectNode json = JsonTrees.object().put("exportedRows", exportedRows);
        recent.forEach(past -> add(json, "recent", past.destructiveChange())
                .put("time", past.time().toString())
                .put("count", past.count()));
        holds.forEach(hold -> add(json, "holds", hold.destructiveChange())
                .put("members", hold.members())
                .put("since", hold.since())
                .put("earlier", hold.earlier()));
        return JsonTrees.write(json).toString();
    }

    public static BrakeState parse(String text) {
        JsonNode json = JsonTrees.read(Json.of(text));
        return new BrakeState(
                json.path("recent")
                        .valueStream()
                        .map(past -> new Passed(
                                destructiveChange(past),
                                Instant.parse(past.path("time").asText()),
                                past.path("count").asLong()))
                        .toList(),
                json.path("holds")
                        .valueStream()
                        .map(hold -> new Hold(
                                destructiveChange(hold),
                                hold.path("members").asLong(),
                                hold.path("since").asLong(),
                                hold.path("earlier").asLong()))
                        .toList(),
                json.path("exportedRows").asLong());
    }

    private static ObjectNode add(ObjectNode json, String list, DestructiveChange destructiveChange) {
        ObjectNode member = json.withArrayProperty(list)
                .addObject()
                .put("harm", destructiveChange.kind().name());
        destructiveChange.field().forEach(member.putArray("field")::add);
        return member;
    }

    private static DestructiveChange destructiveChange(JsonNode json) {
        return new DestructiveChange(
                DestructiveChange.Kind.valueOf(json.path("harm").asText()),
                json.path("field").valueStream().map(JsonNode::asText).toList());
    }
}
