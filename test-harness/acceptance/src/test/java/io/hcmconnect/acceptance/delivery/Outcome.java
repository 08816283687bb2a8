package io.hcmconnect.acceptance.delivery;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.RunCounts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * All that a run said about itself.
 *
 * @param readEverything whether it compared a full read with the ledger
 * @param counts absent if the receipt calls them unknown, or there is none
 * @param parked the name under which each key is parked or in doubt
 * @param held the name under which the brake holds each key
 */
record Outcome(
        Ending ending,
        boolean readEverything,
        Optional<RunCounts> counts,
        Map<String, String> parked,
        Map<String, String> held,
        List<KeyState> orphans,
        List<String> warnings) {
    /** A warning names so many, and counts the rest. */
    private static final Pattern OVERFLOW = Pattern.compile(": (\\S+, ){19}\\S+ and \\d+ more");

    enum Ending {
        COMPLETE,
        HELD,
        FAILED,
        KILLED
    }

    /** Whether the run came to its end, and so answers for the whole target. */
    boolean isSettled() {
        return ending == Ending.COMPLETE || ending == Ending.HELD;
    }

    boolean parks(SourceRecord record) {
        return record.employeeId().equals(parked.get(record.key())) && parksAny();
    }

    /** Whether the run has set aside an orphan of this record with this status. */
    boolean setsAsideOrphanOf(SourceRecord record, KeyState.Status status) {
        return orphans.stream()
                .anyMatch(orphan -> orphan.name().equals(record.employeeId())
                        && (orphan.status() == KeyState.Status.HELD) == (status == KeyState.Status.HELD));
    }

    boolean parksAny() {
        return counts.filter(known -> known.parked() > 0).isPresent();
    }

    boolean holds(SourceRecord record) {
        return record.employeeId().equals(held.get(record.key())) && ending == Ending.HELD;
    }

    boolean warnsOf(SourceRecord record) {
        Pattern name = Pattern.compile("(?<![\\w-])" + Pattern.quote(record.employeeId()) + "(?![\\w-])");
        return warnings.stream()
                .anyMatch(warning -> name.matcher(warning).find()
                        || OVERFLOW.matcher(warning).find());
    }
}
