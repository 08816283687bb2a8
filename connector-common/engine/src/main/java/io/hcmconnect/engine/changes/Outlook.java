package io.hcmconnect.engine.changes;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.result.Results;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What an {@link EventAnnouncer} asks of a service. Everything is as known at the moment {@code now}. */
@SupportedFor(CONNECTORS)
public interface Outlook {
    /** The keys of all who may join or leave from today until so many days ahead, with repeats. */
    Results<String> candidates(Instant now, int days);

    /** Which day it is for each key. */
    Function<String, LocalDate> today(List<String> keys, Instant now);

    /**
     * Each key's hires and terminations, oldest first.
     *
     * @param backTo earlier ones may be left out
     * @param unreadable takes the reason for each key of which they are unknown
     */
    Map<String, List<EmploymentMilestone>> milestones(
            List<String> keys, Instant now, LocalDate backTo, Map<String, String> unreadable);

    /**
     * Of some keys that {@link #milestones} has left out, those that a lost permission may be hiding. What was announced
     * of them is not called off.
     *
     * @param then a moment shortly before the last run
     */
    default Set<String> mayBeHidden(List<String> keys, Instant then) {
        return Set.of();
    }

    /** The records that match the feed's query on a day. */
    View on(LocalDate day, Instant now);
}
