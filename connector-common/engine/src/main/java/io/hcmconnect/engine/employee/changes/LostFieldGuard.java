package io.hcmconnect.engine.employee.changes;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.changes.ForwardingFeed;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.employee.EmployeeStatus;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Stops a run when a field that many had has become empty for everybody. Both services answer a lost permission with
 * nulls, and a run sees only the few who were edited. They would leave the filter one by one, below any brake, and a
 * rise from a hidden salary to a hidden salary would be no change at all.
 */
final class LostFieldGuard extends ForwardingFeed {
    /** The cursor's entry for the fields that many had. */
    private static final String FILLED = "filledFields";

    private static final String STATUS = EmployeeField.STATUS.fieldName();
    private static final int SAMPLE = 100;

    /** Up to this many people can lose a value at once by chance, so that is no sign of a lost permission. */
    private static final int FEW = 10;

    private final EmployeeRows rows;
    private final List<String> fields;

    LostFieldGuard(Feed feed, EmployeeRows rows, List<String> fields) {
        super(feed);
        this.rows = rows;
        this.fields = fields;
    }

    @Override
    public Results<FeedItem> read(Start start, KeyedState state) {
        String remembered =
                start instanceof Start.Resume resume ? resume.cursor().getOrDefault(FILLED, "") : "";
        String filled = String.join(",", check(List.of(remembered.split(","))));
        return FlatMappedResults.map(super.read(start, state), item -> {
            if (!(item instanceof Checkpoint reached)) {
                return item;
            }
            Map<String, String> cursor = new HashMap<>(reached.cursor());
            cursor.put(FILLED, filled);
            return new Checkpoint(cursor, reached.from(), reached.through());
        });
    }

    /** @return the fields that many have now */
    private List<String> check(List<String> filledBefore) {
        List<JsonNode> sample;
        try (Stream<JsonNode> some = rows.ofAnybody(fields, OptionalInt.of(SAMPLE))) {
            sample = some.toList();
        }
        if (sample.isEmpty()) {
            // People who are hidden altogether give no changes, and a reconciliation takes them to the brake.
            return filledBefore;
        }
        List<String> lost = new ArrayList<>(fields);
        lost.removeIf(name -> !filledBefore.contains(name) || having(name, sample) > 0);
        if (!lost.isEmpty()) {
            requireAnybodyWith(lost);
        }
        return fields.stream().filter(name -> having(name, sample) > FEW).toList();
    }

    private static long having(String name, List<JsonNode> sample) {
        return sample.stream().filter(row -> has(row, name)).count();
    }

    /** A leaver's status follows from the dates, so it does not show that the status can be read. */
    private static boolean has(JsonNode row, String name) {
        boolean isStatus = name.equals(STATUS) || name.equals(EmployeeField.ACTIVE.fieldName());
        return row.hasNonNull(name)
                && !(isStatus && row.path(STATUS).asText().equals(EmployeeStatus.TERMINATED.text()));
    }

    /** A sample can miss them by chance. */
    private void requireAnybodyWith(List<String> names) {
        List<String> lost = new ArrayList<>(names);
        try (Stream<JsonNode> everybody = rows.ofAnybody(fields, OptionalInt.empty())) {
            Iterator<JsonNode> next = everybody.iterator();
            while (!lost.isEmpty() && next.hasNext()) {
                JsonNode row = next.next();
                lost.removeIf(name -> has(row, name));
            }
        }
        if (!lost.isEmpty()) {
            throw new ConnectorException(
                    ConnectorException.Kind.PERMISSION,
                    ("Many employees had %s at the last run, and now nobody has. The account has probably lost a"
                                    + " permission. Restore it, and the next run gives all that has changed meanwhile."
                                    + " If the values are gone for good, start a new baseline.")
                            .formatted(String.join(", ", lost)));
        }
    }
}
