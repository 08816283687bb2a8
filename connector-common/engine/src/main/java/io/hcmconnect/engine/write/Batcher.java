package io.hcmconnect.engine.write;

import io.hcmconnect.spi.write.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Cuts grouped rows into batches, and refuses each group that cannot be sent whole. */
final class Batcher {
    private static final int BATCH_BYTES = 4 << 20;

    private final GroupedRows rows;
    private final Target target;
    private final List<Group> filling = new ArrayList<>();
    private int fillingRows;
    private long fillingBytes;
    private Optional<String> oversized = Optional.empty();
    private boolean ended;

    Batcher(GroupedRows rows, Target target) {
        this.rows = rows;
        this.target = target;
    }

    boolean ended() {
        return ended;
    }

    /** Takes one more group, which may be refused, or may complete a batch. */
    void step(Consumer<Outcome> refused, Consumer<Batch> batches) {
        List<CheckedRow> members = rows.nextGroup(target.limits().groupRows() + 1);
        if (members.isEmpty()) {
            ended = true;
            flush(batches);
            return;
        }
        Map<Long, String> faults = faults(members);
        Optional<String> heldBack = heldBack(members.get(0).group(), faults);
        if (heldBack.isPresent()) {
            for (CheckedRow member : members) {
                String fault = faults.get(member.row().index());
                refused.accept(
                        fault == null
                                ? member.row().outcome(Outcome.Status.NOT_APPLIED, heldBack.get())
                                : member.row().outcome(Outcome.Status.REJECTED, fault));
            }
            return;
        }
        long bytes = members.stream()
                .mapToLong(member -> member.row().given().size())
                .sum();
        if (fillingRows + members.size() > target.limits().batchRows() || fillingBytes + bytes > BATCH_BYTES) {
            flush(batches);
        }
        filling.add(new Group(
                members.get(0).group(), members.stream().map(CheckedRow::row).toList()));
        fillingRows += members.size();
        fillingBytes += bytes;
    }

    private void flush(Consumer<Batch> batches) {
        if (!filling.isEmpty()) {
            batches.accept(new Batch(filling));
        }
        filling.clear();
        fillingRows = 0;
        fillingBytes = 0;
    }

    private Map<Long, String> faults(List<CheckedRow> members) {
        Optional<String> group = members.get(0).group();
        if (members.size() > target.limits().groupRows()) {
            oversized = group;
        }
        Map<Long, String> faults = new LinkedHashMap<>();
        Set<String> keys = new HashSet<>();
        for (CheckedRow member : members) {
            Optional<String> key = member.row().key(target.type().keys());
            if (!member.fault().isEmpty()) {
                faults.put(member.row().index(), member.fault());
            } else if (group.isPresent() && group.equals(oversized)) {
                faults.put(
                        member.row().index(),
                        "%s has more than %d rows. They must be written in one request, and the service takes no more than that."
                                .formatted(name(group), target.limits().groupRows()));
            } else if (key.isPresent() && !keys.add(key.get())) {
                faults.put(
                        member.row().index(),
                        "An earlier row has the same %s, and one would overwrite the other. Keep only one."
                                .formatted(String.join(" and ", target.type().keys())));
            }
        }
        return faults;
    }

    private Optional<String> heldBack(Optional<String> group, Map<Long, String> faults) {
        if (!faults.isEmpty()) {
            return Optional.of(
                    "Another row of %s was rejected, and they are written together. Correct that row, and load them all again."
                            .formatted(name(group)));
        } else if (target.replacesGroups()
                && rows.someHaveNoGroup()
                && rows.failure().isEmpty()) {
            return Optional.of(
                    "A rejected row has no usable %s. If it belongs with this one, the purge would erase its record. Correct that row first."
                            .formatted(String.join(" and ", target.type().writeGroup())));
        }
        return Optional.empty();
    }

    private String name(Optional<String> group) {
        return String.join("|", target.type().writeGroup()) + " '" + group.orElse("") + "'";
    }
}
