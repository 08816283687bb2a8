package io.hcmconnect.workday.changes;

import io.hcmconnect.spi.result.Change;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One event of a worker. */
record Happening(Change.Event event, Optional<LocalDate> day) {
    static final Happening CHANGE = new Happening(Change.Event.CHANGE, Optional.empty());

    /**
     * What leads from one status to another, oldest first.
     *
     * @param career the milestones up to the later status, which itself shows only the last employment
     */
    static List<Happening> between(Status before, Status after, List<Milestone> career) {
        if (after.hire().isEmpty()) {
            return before.hire().stream()
                    .map(undone -> after.comingHire().isPresent()
                            ? new Happening(Change.Event.POSTPONED, after.comingHire())
                            : rescinded(undone))
                    .toList();
        }
        List<Happening> news = career.stream()
                .filter(milestone ->
                        isLater(milestone, before) || after.termination().equals(Optional.of(milestone)))
                .filter(milestone -> !before.termination().equals(Optional.of(milestone)))
                .map(milestone -> new Happening(milestone.event(), Optional.of(milestone.day())))
                .toList();
        if (news.isEmpty() && after.termination().isEmpty()) {
            return before.termination().map(Happening::rescinded).stream().toList();
        }
        return Stream.concat(implied(before, after, career.get(0)).stream(), news.stream())
                .toList();
    }

    /** What must have happened before the new milestones, though none of them shows it. */
    private static Optional<Happening> implied(Status before, Status after, Milestone earliest) {
        boolean employed = before.hire().isPresent() && before.termination().isEmpty();
        if (employed && earliest.event() == Change.Event.REHIRE && isLater(earliest, before)) {
            // The employment before the rehire cannot be read.
            return Optional.of(new Happening(Change.Event.TERMINATION, Optional.empty()));
        }
        return before.hire()
                .filter(hire -> hire.event() == Change.Event.REHIRE)
                .filter(rehire -> after.termination()
                        .filter(left -> left.day().isBefore(rehire.day()))
                        .isPresent())
                .map(Happening::rescinded);
    }

    /** A first hire whose date was corrected is still the same hire. */
    private static boolean isLater(Milestone milestone, Status status) {
        return status.hire()
                .map(hire -> milestone.event() != Change.Event.HIRE && Milestone.IN_TIME.compare(milestone, hire) > 0)
                .orElse(true);
    }

    private static Happening rescinded(Milestone undone) {
        return new Happening(Change.Event.RESCINDED, Optional.of(undone.day()));
    }

    boolean isJoining() {
        return event == Change.Event.HIRE || event == Change.Event.REHIRE;
    }
}
