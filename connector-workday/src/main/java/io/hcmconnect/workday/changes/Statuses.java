package io.hcmconnect.workday.changes;

import static io.hcmconnect.spi.query.Filter.field;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.workday.schema.XmlType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Reads workers' employment as of any moment and day. Events are told from that and not from the log's entries, whose
 * types differ from one tenant to the next.
 *
 * @param essential whether changes would be lost without it
 */
record Statuses(Reads reads, boolean essential) {
    private static final String DATA = "Worker_Data/Employment_Data/Worker_Status_Data";

    /**
     * A worker who does not exist then is left out.
     *
     * @param unreadable takes the reason for each worker whose status is unknown, by key
     */
    Map<String, Status> of(Collection<String> keys, AsOf asOf, Map<String, String> unreadable) {
        Map<String, Status> statuses = new HashMap<>();
        Query query = reads.fields(List.of(DATA), field(XmlType.WID).in(keys), asOf);
        try (Results<ReadItem> items = reads.read(query)) {
            items.forEachRemaining(item -> {
                if (item instanceof Document worker) {
                    JsonNode data = JsonTrees.read(worker.json()).at("/" + DATA);
                    statuses.put(worker.key().orElseThrow(), Status.of(data, asOf.day()));
                    checkPermission(data);
                } else if (item instanceof Rejected rejected) {
                    // Without a key, it may be anybody.
                    rejected.key()
                            .<Collection<String>>map(List::of)
                            .orElse(keys)
                            .forEach(key -> unreadable.put(key, rejected.reason()));
                }
            });
        }
        return statuses;
    }

    private void checkPermission(JsonNode data) {
        if (essential && data.isMissingNode()) {
            throw new ConnectorException(
                    ConnectorException.Kind.PERMISSION,
                    "Workday sent a worker without Worker_Status_Data, so hires and terminations cannot be told."
                            + " This account needs the permission to read employment information.");
        }
    }

    /** Each worker's milestones in order: those that show by a day, and back to an earlier one at least. */
    Map<String, List<Milestone>> milestones(
            List<String> keys, AsOf until, LocalDate backTo, Map<String, String> unreadable) {
        Map<String, List<Milestone>> milestones = new HashMap<>();
        NavigableMap<LocalDate, List<String>> due = new TreeMap<>(Map.of(until.day(), keys));
        while (!due.isEmpty()) {
            Map.Entry<LocalDate, List<String>> latest = due.pollLastEntry();
            of(latest.getValue(), until.on(latest.getKey()), unreadable).forEach((key, status) -> {
                // Whoever is still active on the eve of a rehire leaves that evening, and no status ever shows it.
                Optional<Milestone> termination = status.termination()
                        .or(() -> status.hire()
                                .filter(hire -> milestones.containsKey(key))
                                .map(hire -> new Milestone(Change.Event.TERMINATION, latest.getKey())));
                milestones
                        .computeIfAbsent(key, absent -> new ArrayList<>())
                        .addAll(
                                0,
                                Stream.concat(status.hire().stream(), termination.stream())
                                        .toList());
                // A status shows one employment. The day before a rehire shows the one before.
                status.hire()
                        .filter(hire -> hire.event() == Change.Event.REHIRE)
                        .map(rehire -> rehire.day().minusDays(1))
                        .filter(eve -> !eve.isBefore(backTo) && eve.isBefore(latest.getKey()))
                        .ifPresent(eve -> due.computeIfAbsent(eve, absent -> new ArrayList<>())
                                .add(key));
            });
        }
        return milestones;
    }
}
