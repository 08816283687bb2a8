package io.hcmconnect.delivery;

import io.hcmconnect.spi.result.Change;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A key's events. They cannot be read again once the cursor has moved, so the ledger carries them.
 *
 * @param delivered the last few that were delivered, so that overlapping windows do not repeat them
 * @param owed those that still have to be, oldest first
 */
public record KeyEvents(List<Dated> delivered, List<Dated> owed) {
    public static final KeyEvents NONE = new KeyEvents(List.of(), List.of());
    private static final int REMEMBERED = 4;

    public record Dated(Change.Event event, Optional<LocalDate> date) {
        public static Optional<Dated> of(Change change) {
            return change.event().map(event -> new Dated(event, change.effectiveDate()));
        }

        boolean startsEmployment() {
            return event == Change.Event.HIRE || event == Change.Event.REHIRE;
        }

        private boolean retracts() {
            return event == Change.Event.RESCINDED || event == Change.Event.POSTPONED;
        }

        /** Whether it must be delivered even when the record is unchanged. */
        public boolean notable() {
            return event != Change.Event.CHANGE;
        }
    }

    /** The day of the latest hire or rehire that was delivered. */
    Optional<LocalDate> lastHire() {
        return delivered.stream()
                .filter(Dated::startsEmployment)
                .reduce((earlier, later) -> later)
                .flatMap(Dated::date);
    }

    /** The day of the oldest event that is owed, mere changes aside. */
    Optional<LocalDate> firstOwed() {
        return owed.stream()
                .filter(Dated::notable)
                .flatMap(event -> event.date().stream())
                .findFirst();
    }

    KeyEvents withNoneOwed() {
        return new KeyEvents(delivered, List.of());
    }

    public boolean isNew(Change change) {
        return Dated.of(change)
                .filter(event -> event.notable() && !stands(event, delivered))
                .isPresent();
    }

    /** Whether it is in the history, and nothing since has taken it back or been taken back by it. */
    private static boolean stands(Dated event, List<Dated> history) {
        int last = history.lastIndexOf(event);
        return last >= 0
                && history.stream()
                        .skip(last + 1L)
                        .filter(Dated::notable)
                        .noneMatch(later -> later.retracts() || event.retracts());
    }

    /** With the change's event owed too. It takes the place of a mere "change". */
    public KeyEvents withOwed(Change change) {
        return Dated.of(change)
                .filter(event -> !stands(
                        event, Stream.concat(delivered.stream(), owed.stream()).toList()))
                .map(event -> new KeyEvents(
                        delivered,
                        Stream.concat(
                                        owed.stream().filter(other -> other.notable() && !other.equals(event)),
                                        Stream.of(event))
                                .toList()))
                .orElse(this);
    }

    /** With the change's event no longer owed. */
    public KeyEvents withoutOwed(Change change) {
        Optional<Dated> dropped = Dated.of(change);
        return new KeyEvents(
                delivered,
                owed.stream()
                        .filter(event -> event.notable() && !Optional.of(event).equals(dropped))
                        .toList());
    }

    /**
     * With the change's event delivered. Say that a termination and a rehire have been delivered, and the termination
     * is delivered again. The target now shows "terminated", so the rehire is forgotten, and counts as new when it
     * comes again.
     */
    public KeyEvents withDelivered(Change change) {
        List<Dated> all = new ArrayList<>(delivered);
        if (isNew(change)) {
            Dated.of(change).ifPresent(all::add);
        } else {
            Dated.of(change)
                    .filter(Dated::notable)
                    .ifPresent(again ->
                            all.subList(all.lastIndexOf(again) + 1, all.size()).clear());
        }
        return new KeyEvents(
                List.copyOf(all.subList(Math.max(0, all.size() - REMEMBERED), all.size())), withoutOwed(change).owed);
    }

    public static String text(List<Dated> events) {
        return events.isEmpty()
                ? ""
                : events.stream()
                        .map(dated -> dated.event()
                                + dated.date().map(date -> " " + date).orElse(""))
                        .collect(Collectors.joining(","));
    }

    public static List<Dated> parse(String text) {
        return text.isEmpty()
                ? List.of()
                : Arrays.stream(text.split(","))
                        .map(event -> event.split(" "))
                        .map(words -> new Dated(
                                Change.Event.valueOf(words[0]),
                                words.length > 1 ? Optional.of(LocalDate.parse(words[1])) : Optional.empty()))
                        .toList();
    }
}
