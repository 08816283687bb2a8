package io.hcmconnect.delivery;

import io.hcmconnect.spi.result.Change;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/**
 * All that a decision rests on, besides the entry and the change.
 *
 * @param run the run's number, with which it stamps entries
 * @param wantedEvents empty unless the feed gives only some events
 */
public record DeliveryPolicy(long run, Instant now, Set<Rule> rules, Set<Change.Event> wantedEvents) {
    public enum Rule {
        /** A key that is done is not touched again, until a rehire. */
        ONCE,
        /** The target is told of deletes. */
        DELETES,
        /** A record that is gone and cannot be deleted is worth a warning. */
        WARNS_OF_LEFTOVERS,
        /** Each run's one file takes the place of the last, so what it lacks is gone from the target. */
        FULL_EXPORT,
        SENDS_UNCHANGED,
        /** Records are read as of a later day, and go as announcements. */
        ANNOUNCES,
        /** A bad record fails the run. */
        NEVER_PARKS,
        /** The feed began without a full read, so the target may hold records that the ledger has never met. */
        PARTIAL_LEDGER,
        /** Every run reads the whole source, so there is no cursor for the target to be ahead of. */
        NO_CURSOR,
        /** A read may leave out records that still exist, as a window or a file of the day's news does. */
        PARTIAL_READS,
        /** The run does not move the cursor. */
        LEAVES_CURSOR,
        /** The run chooses records by other parameters than the lasting ones, so whom it leaves out is not gone. */
        ONE_OFF,
        /** The run has stored its cursor. */
        CURSOR_STORED,
        /** The mapping or the target is not what the ledger was last compared under. */
        REVISED,
        /** The user has asked to start afresh from what the source has now. */
        NEW_BASELINE,
        /** The user wants everything sent again. */
        SENDS_ALL,
        /** The ledger is an old copy, and the target may have been told things that it does not know. */
        RESTORED
    }

    public DeliveryPolicy {
        rules = Collections.unmodifiableSet(rules.isEmpty() ? EnumSet.noneOf(Rule.class) : EnumSet.copyOf(rules));
        wantedEvents = Set.copyOf(wantedEvents);
    }

    public boolean has(Rule rule) {
        return rules.contains(rule);
    }

    public boolean eventsOnly() {
        return !wantedEvents.isEmpty();
    }

    DeliveryPolicy with(Rule rule) {
        Set<Rule> more = EnumSet.of(rule);
        more.addAll(rules);
        return new DeliveryPolicy(run, now, more, wantedEvents);
    }
}
