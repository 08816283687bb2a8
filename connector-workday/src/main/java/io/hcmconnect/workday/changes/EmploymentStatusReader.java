package io.hcmconnect.workday.changes;

import static io.hcmconnect.spi.query.Filter.field;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.changes.EmploymentMilestone;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.workday.schema.XmlType;
import io.hcmconnect.workday.session.ValidationFault;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Reads workers' employment status as of any entry moment and day. Events are derived from the status, because the
 * types of the transaction log's entries differ from one tenant to the next.
 *
 * @param essential whether the feed filters by event or looks ahead, and so would lose changes without the status
 * @param entryMomentsWork set once the tenant is known to honour {@code As_Of_Entry_DateTime}; shared by the feeds of a
 *     connection
 */
record EmploymentStatusReader(FeedReader reader, boolean essential, AtomicBoolean entryMomentsWork) {
    static final String DATA = "Worker_Data/Employment_Data/Worker_Status_Data";

    /** Before anything was entered in any tenant. */
    private static final Instant LONG_AGO = Instant.parse("1971-01-01T00:00:00Z");

    /**
     * A worker who does not exist then is left out.
     *
     * @param unreadable takes the reason for each worker whose status is unknown, by key
     */
    Map<String, EmploymentStatus> of(Collection<String> keys, AsOf asOf, Map<String, String> unreadable) {
        Map<String, EmploymentStatus> statuses = new HashMap<>();
        Query query = reader.fields(List.of(DATA), field(XmlType.WID).in(keys), asOf);
        try (Results<ReadItem> items = reader.read(query)) {
            items.forEachRemaining(item -> {
                if (item instanceof Document worker) {
                    JsonNode data = JsonTrees.read(worker.json()).at("/" + DATA);
                    checkPermission(data);
                    if (data.isMissingNode()) {
                        unreadable.put(
                                worker.key().orElseThrow(),
                                "Workday sent no Worker_Status_Data. Check the account's permission to read this worker's employment information.");
                    } else {
                        statuses.put(worker.key().orElseThrow(), EmploymentStatus.of(data, asOf.day()));
                    }
                } else if (item instanceof Rejected rejected) {
                    // A rejection without a key could be that of any of these workers.
                    rejected.key()
                            .<Collection<String>>map(List::of)
                            .orElse(keys)
                            .forEach(key -> unreadable.put(key, rejected.reason()));
                }
            });
        }
        return statuses;
    }

    /**
     * Whether the tenant hides what was entered after an entry moment. If it does not, a worker has today's status even as
     * of 1971, and whoever was hired or terminated as of a past day seems always to have been so.
     *
     * @throws ConnectorException of kind {@code INCOMPLETE} if it does not, and changes would be lost
     */
    boolean showsEarlierEntries(String key, EmploymentStatus status, AsOf now) {
        boolean shows;
        try {
            shows = entryMomentsWork.get()
                    || !status.equals(of(List.of(key), new AsOf(LONG_AGO, now.day()), new HashMap<>())
                            .get(key));
        } catch (ValidationFault fault) {
            // A tenant that refuses the moment does not ignore it.
            shows = true;
        }
        entryMomentsWork.set(shows);
        if (!shows && essential) {
            throw new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE,
                    "This tenant ignores As_Of_Entry_DateTime, so hires and terminations cannot be recognised. Run the feed without events and lookAheadDays.");
        }
        return shows;
    }

    private void checkPermission(JsonNode data) {
        if (essential && data.isMissingNode()) {
            throw new ConnectorException(
                    ConnectorException.Kind.PERMISSION,
                    "Workday sent a worker without Worker_Status_Data, so hires and terminations cannot be recognised."
                            + " This account needs the permission to read employment information.");
        }
    }

    /**
     * Each worker's hires and terminations, oldest first. It reads the status as of {@code until}, then as of the day
     * before each rehire, as long as that day is not before {@code backTo}.
     */
    Map<String, List<EmploymentMilestone>> milestones(
            List<String> keys, AsOf until, LocalDate backTo, Map<String, String> unreadable) {
        Map<String, List<EmploymentMilestone>> milestones = new HashMap<>();
        NavigableMap<LocalDate, List<String>> due = new TreeMap<>(Map.of(until.day(), keys));
        while (!due.isEmpty()) {
            Map.Entry<LocalDate, List<String>> latest = due.pollLastEntry();
            of(latest.getValue(), until.on(latest.getKey()), unreadable).forEach((key, status) -> {
                // A termination shows only from the day after. If the rehire is on that very day, no status ever shows
                // the termination. So a worker who is active on the day before a rehire was terminated on it.
                Optional<EmploymentMilestone> termination = status.termination()
                        .or(() -> status.hire()
                                .filter(hire -> milestones.containsKey(key))
                                .map(hire -> new EmploymentMilestone(Change.Event.TERMINATION, latest.getKey())));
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
