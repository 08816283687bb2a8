package io.hcmconnect.sync;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.sync.source.FullReadFeed;
import io.hcmconnect.sync.state.Entry;
import io.hcmconnect.sync.state.Entry.Recheck;
import io.hcmconnect.sync.state.Events;
import io.hcmconnect.sync.state.Hash;
import io.hcmconnect.sync.state.KeyState;
import io.hcmconnect.sync.state.KeyState.Status;
import io.hcmconnect.sync.state.Ledger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides about each change, from the step's verdict and the key's entry in the ledger. */
final class Delivery {
    /** How a change was read, which says how it relates to the cursor. */
    enum Origin {
        /** A full read, which is repeated whole if the run fails. */
        FULL_READ,
        /** The window that ends at the next checkpoint. */
        WINDOW,
        /** A read by key or a snapshot, which is newer than the cursor. */
        LOOKUP,
        /** A lookup that is sent even if unchanged. */
        RESEND
    }

    private static final String GONE = "It is gone, or does not match the source's filter.";

    private final Run run;
    private final Sync sync;
    private final Outbox outbox;
    private long shipped;

    Delivery(Run run, Outbox outbox) {
        this.run = run;
        this.sync = run.sync;
        this.outbox = outbox;
    }

    /** Whether a dry run has reached its limit. */
    boolean isFull() {
        return shipped >= sync.limit;
    }

    /** Sends what waits, so that the ledger is up to date. */
    void flush() {
        outbox.flush();
    }

    Optional<Entry> entry(Ledger.Id id) {
        outbox.settle(id);
        return run.ledger.get(id);
    }

    boolean wouldSend(Change change) {
        return verdict(change) instanceof Verdict.Deliver;
    }

    void reject(String key, String reason) {
        Ledger.Id id = Ledger.Id.record(key);
        Entry entry = entry(id).orElseGet(() -> unmet(id));
        if (entry.state().status() == Status.DONE) {
            run.countUnchanged();
        } else {
            run.park(entry, Status.PARKED, reason, List.of());
        }
    }

    /** Events that are owed from earlier runs ride on the fresh record: one change for each. */
    void accept(Change change, Origin origin) {
        Optional<Entry> stored = entry(Ledger.Id.of(change));
        boolean whole = change.kind() == Change.Kind.UPSERT || change.kind() == Change.Kind.DELETE;
        if (!whole || stored.isEmpty() || stored.get().events().owed().isEmpty()) {
            decide(change, stored, origin);
            return;
        }
        List<Events.Dated> events = stored.get().events().owing(change).owed().stream()
                .filter(owed -> change.kind() == Change.Kind.UPSERT
                        || owed.event() == Change.Event.TERMINATION
                        || Events.Dated.of(change).equals(Optional.of(owed)))
                .toList();
        List<Change> changes = events.stream()
                .filter(owed -> owed.notable() || events.size() == 1)
                .map(owed -> change.withEvent(owed.event(), owed.date()))
                .toList();
        for (Change each : changes.isEmpty() ? List.of(change) : changes) {
            Optional<Entry> current = entry(Ledger.Id.of(change));
            boolean justParked = current.filter(Delivery::isSetAside).isPresent() && !current.equals(stored);
            if (justParked) {
                run.ledger.put(current.get().with(current.get().events().owing(each)));
            } else {
                decide(each, current, origin);
            }
        }
    }

    private static boolean isSetAside(Entry entry) {
        Status status = entry.state().status();
        return status == Status.PARKED || status == Status.IN_DOUBT || status == Status.WAITING;
    }

    private void decide(Change change, Optional<Entry> stored, Origin origin) {
        Entry entry = named(stored.orElseGet(() -> unmet(Ledger.Id.of(change))), change);
        if (entry.state().status() == Status.DONE) {
            run.countUnchanged();
            return;
        }
        boolean deleteOfWaiting = change.kind() == Change.Kind.DELETE && sync.once && isSetAside(entry);
        if ((change.kind() == Change.Kind.DELTA && !entry.takesDelta(run.id()))
                || (deleteOfWaiting && origin == Origin.WINDOW)) {
            run.ledger.put(entry.with(entry.events().owing(change)).with(Recheck.NOW));
        } else if (isUnwanted(change, entry)) {
            filter(entry, change, "Its event is not among those that the feed asks for.");
        } else if (change.kind() == Change.Kind.DELETE) {
            delete(change, stored, entry, origin, GONE);
        } else {
            follow(verdict(change), change, stored, entry, origin);
        }
    }

    /** A feed answers for a parked record once it can be read, and only then does its event show. */
    private boolean isUnwanted(Change change, Entry entry) {
        return sync.eventsOnly()
                && entry.state().status() == Status.PARKED
                && !entry.state().announcement()
                && entry.events().owed().isEmpty()
                && change.event()
                        .filter(event -> !sync.wantedEvents.contains(event))
                        .isPresent();
    }

    private void delete(Change change, Optional<Entry> stored, Entry entry, Origin origin, String reason) {
        if (entry.held() && sync.deletes) {
            Verdict verdict = verdict(change);
            follow(
                    verdict instanceof Verdict.Excluded excluded ? new Verdict.Filtered(excluded.reason()) : verdict,
                    change,
                    stored,
                    entry,
                    origin);
        } else if (entry.state().status() == Status.DELETED && entry.events().isNews(change)) {
            follow(verdict(change), change, stored, entry, origin);
        } else if (entry.state().status() == Status.DELETED) {
            unchanged(entry, change, Status.DELETED, origin);
        } else {
            Events told = new Events(entry.events().told(), List.of());
            String why = reason;
            if (entry.state().status() == Status.PARKED) {
                why += " It was parked, and is given up: " + entry.state().reason();
                sync.listener.notice(new Notice(Optional.of(change.key()), why));
            }
            Entry excluded = run.stamp(entry, Status.EXCLUDED, why).with(told);
            // Edited in this window, it may have matched at the cursor, and then its return would give no delta.
            run.ledger.put(
                    excluded.with(entry.recheck() == Recheck.NOW ? recheck(excluded, origin, true) : Recheck.NEVER));
            run.countFiltered();
        }
    }

    private Verdict verdict(Change change) {
        try {
            return sync.step.apply(change);
        } catch (ConnectorException e) {
            return new Verdict.Parked(BadRecordException.reasonOrThrow(e));
        }
    }

    private void follow(Verdict verdict, Change change, Optional<Entry> stored, Entry entry, Origin origin) {
        Entry owing = entry.with(entry.events().owing(change));
        if (verdict instanceof Verdict.Deliver deliver) {
            ship(new Parcel(change, deliver.rows()), stored, owing, origin);
        } else if (verdict instanceof Verdict.Parked parked) {
            run.park(
                    owing,
                    Status.PARKED,
                    parked.reason(),
                    change.record().stream().toList());
        } else if (verdict instanceof Verdict.Waiting waiting) {
            if (entry.state().announcement()) {
                run.keyedState.withhold(change.key());
            }
            run.ledger.put(run.stamp(owing, Status.WAITING, waiting.reason()).with(Recheck.NEXT_RUN));
            run.countFiltered();
        } else if (verdict instanceof Verdict.Done done) {
            run.ledger.put(run.stamp(entry, Status.DONE, done.reason()).with(Recheck.NEVER));
            run.countUnchanged();
        } else if (verdict instanceof Verdict.Excluded excluded && change.kind() == Change.Kind.UPSERT) {
            Change delete = new Change(
                    change.key(),
                    Change.Kind.DELETE,
                    Optional.empty(),
                    change.event(),
                    change.effectiveDate(),
                    change.employeeId());
            delete(delete, stored, entry, origin, excluded.reason());
        } else if (verdict instanceof Verdict.Excluded excluded) {
            filter(entry, change, excluded.reason());
        } else if (verdict instanceof Verdict.Filtered filtered) {
            filter(entry, change, filtered.reason());
        }
    }

    private void filter(Entry entry, Change change, String reason) {
        run.ledger.put(run.stamp(entry, Status.FILTERED, reason)
                .with(entry.events().dropping(change))
                .with(Recheck.NEVER));
        run.countFiltered();
    }

    private void ship(Parcel parcel, Optional<Entry> stored, Entry entry, Origin origin) {
        Change change = parcel.change();
        String hash = hash(parcel);
        boolean same =
                !hash.isEmpty() && hash.equals(entry.hash()) && !entry.events().isNews(change);
        if (same && origin != Origin.RESEND && !sync.sendsUnchanged) {
            unchanged(entry, change, Status.UNCHANGED, origin);
            return;
        }
        boolean gone = change.kind() == Change.Kind.DELETE;
        Status status = sync.once ? Status.DONE : gone ? Status.DELETED : Status.DELIVERED;
        Events events = entry.events().telling(change);
        Entry delivered = run.stamp(entry, status, "", true)
                .holding(!gone, hash)
                .with(gone ? new Events(events.told(), List.of()) : events);
        shipped++;
        outbox.add(new Outbox.Shipment(parcel, stored, entry, delivered.with(recheck(delivered, origin, true))));
    }

    private void unchanged(Entry entry, Change change, Status status, Origin origin) {
        Entry same = run.stamp(entry, status, "").with(entry.events().dropping(change));
        // Edited in this window, it may have been otherwise at the cursor and have changed back since.
        run.ledger.put(same.with(recheck(same, origin, entry.recheck() == Recheck.NOW)));
        run.countUnchanged();
    }

    /**
     * A delta is a net difference from the cursor: it says nothing of a value that changed and changed back. So a key
     * whose target has got something newer than the cursor is read again, until a run finds it unchanged.
     */
    private Recheck recheck(Entry entry, Origin origin, boolean mayBeAhead) {
        if (sync.once || sync.announces) {
            return Recheck.NEVER;
        } else if (entry.state().announcement()) {
            return Recheck.UNLESS_CHECKPOINT;
        } else if (!entry.events().owed().isEmpty()) {
            return Recheck.NEXT_RUN;
        } else if (sync.eventsOnly() || sync.feed instanceof FullReadFeed) {
            return Recheck.NEVER;
        }
        return switch (origin) {
            case FULL_READ -> Recheck.NEVER;
            case WINDOW -> Recheck.UNLESS_CHECKPOINT;
            case LOOKUP, RESEND -> mayBeAhead || !run.hasCheckpoint() ? Recheck.NEXT_RUN : Recheck.NEVER;
        };
    }

    /** Empty for what is not a whole record. */
    private static String hash(Parcel parcel) {
        Change change = parcel.change();
        return switch (change.kind()) {
            case UPSERT -> Hash.of(parcel.rows());
            case ANNOUNCEMENT ->
                Hash.of(Stream.concat(
                                Stream.of(Json.of(change.event().map(Enum::name).orElse("")
                                        + change.effectiveDate()
                                                .map(LocalDate::toString)
                                                .orElse(""))),
                                parcel.rows().stream())
                        .toList());
            case DELTA, DELETE -> "";
        };
    }

    /** The entry of a key that no run has read. Only a feed that began with a full read knows that the target lacks it. */
    private Entry unmet(Ledger.Id id) {
        KeyState state = new KeyState(
                id.key(),
                id.announcement(),
                Optional.empty(),
                Status.FILTERED,
                "",
                Instant.EPOCH,
                -1,
                Optional.empty());
        return new Entry(state, run.isPartial() && !id.announcement(), "", Recheck.NEVER, Events.NONE);
    }

    private static Entry named(Entry entry, Change change) {
        KeyState last = entry.state();
        return entry.with(new KeyState(
                last.key(),
                last.announcement(),
                change.employeeId().or(last::employeeId),
                last.status(),
                last.reason(),
                last.time(),
                last.run(),
                last.lastDelivered()));
    }
}
