package io.hcmconnect.spi.result;

import io.hcmconnect.spi.Json;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * What happened to one record.
 *
 * @param record absent for a delete, and for an announcement whose record is gone
 * @param employeeId the ID that people know the employee by, where the object has one
 * @param hireDate the day on which the employee's latest employment begins, where a host has asked for it
 * @param changed the names of the record's fields that differ; absent where that is not known
 * @param previous the old values of those fields, in a feed of pay periods
 * @param undoes the earlier event that this one corrects, postpones or rescinds
 */
public record Change(
        String key,
        Kind kind,
        Optional<Json> record,
        Optional<Event> event,
        Optional<LocalDate> effectiveDate,
        Optional<String> employeeId,
        Optional<LocalDate> hireDate,
        Optional<List<String>> changed,
        Optional<Json> previous,
        Optional<Undone> undoes)
        implements FeedItem {

    public Change(
            String key,
            Kind kind,
            Optional<Json> record,
            Optional<Event> event,
            Optional<LocalDate> effectiveDate,
            Optional<String> employeeId) {
        this(
                key,
                kind,
                record,
                event,
                effectiveDate,
                employeeId,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    /** What the target should do. */
    public enum Kind {
        /** Replace the record with this whole one. */
        UPSERT,
        /** Remove it: it is gone, or no longer matches the filter. */
        DELETE,
        /** Apply the action codes. */
        DELTA,
        /** Note what is coming; today's record is unaffected. */
        ANNOUNCEMENT
    }

    public enum Event {
        HIRE,
        REHIRE,
        TERMINATION,
        POSTPONED,
        RESCINDED,
        CHANGE,
        /** In a feed of pay periods: a move into the filter, as into a pay group. */
        ENTERED,
        /** In a feed of pay periods: a move out of the filter. */
        EXITED
    }

    /** An event that no longer holds as it was reported. */
    public record Undone(Event event, LocalDate effectiveDate) {}

    public static Change of(String key, Kind kind, Json record) {
        return new Change(key, kind, Optional.of(record), Optional.empty(), Optional.empty(), Optional.empty());
    }

    public static Change delete(String key) {
        return new Change(key, Kind.DELETE, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** Keeps {@link #undoes} only if the event and its date stay the same. */
    public Change withEvent(Event what, Optional<LocalDate> effective) {
        Optional<Undone> kept =
                undoes.filter(any -> event.equals(Optional.of(what)) && effectiveDate.equals(effective));
        return new Change(
                key, kind, record, Optional.of(what), effective, employeeId, hireDate, changed, previous, kept);
    }

    /** The record alone, as a full read would give it. */
    public Change withoutEvent() {
        return new Change(key, kind, record, Optional.empty(), Optional.empty(), employeeId).withHireDate(hireDate);
    }

    /** The same as another kind of change. A delete keeps no record. */
    public Change as(Kind other) {
        return new Change(
                key,
                other,
                record.filter(any -> other != Kind.DELETE),
                event,
                effectiveDate,
                employeeId,
                hireDate,
                changed,
                previous,
                undoes);
    }

    public Change withRecord(Json other) {
        return new Change(
                key, kind, Optional.of(other), event, effectiveDate, employeeId, hireDate, changed, previous, undoes);
    }

    public Change withEmployeeId(Optional<String> id) {
        return new Change(key, kind, record, event, effectiveDate, id, hireDate, changed, previous, undoes);
    }

    public Change withHireDate(Optional<LocalDate> day) {
        return new Change(key, kind, record, event, effectiveDate, employeeId, day, changed, previous, undoes);
    }

    public Change withChanged(List<String> fields, Optional<Json> oldValues) {
        return new Change(
                key,
                kind,
                record,
                event,
                effectiveDate,
                employeeId,
                hireDate,
                Optional.of(List.copyOf(fields)),
                oldValues,
                undoes);
    }

    public Change undoing(Optional<Undone> earlier) {
        return new Change(key, kind, record, event, effectiveDate, employeeId, hireDate, changed, previous, earlier);
    }
}
