package io.hcmconnect.flows;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.Orphan;
import java.util.List;
import java.util.Optional;

/**
 * Why an employee is or is not in a flow's target: what the source says now, beside what the ledger remembers.
 *
 * @param answers at least one: an employee can have several records
 * @param problem why the source could not be asked, so that only the ledger has answered
 */
public record Explanation(List<Answer> answers, Optional<String> problem) {
    public enum Finding {
        /** The state in the ledger is the answer. */
        AS_RECORDED,
        /** It passes both filters, and no run has sent it since it does. */
        NOT_SENT_YET,
        /** It cannot be read or mapped as it is now. */
        WOULD_BE_PARKED,
        LEFT_OUT_BY_SOURCE_FILTER,
        LEFT_OUT_BY_FLOW_FILTER,
        /** The source has no such record, with or without its filter. */
        NOT_IN_SOURCE,
        /** The source could not be asked. */
        UNKNOWN
    }

    /**
     * @param name what people call the record
     * @param reason empty where the finding says it all
     * @param state absent if no run has read the record
     */
    public record Answer(String name, Finding finding, String reason, Optional<KeyState> state) {
        static Answer asRecorded(KeyState state) {
            return new Answer(state.name(), Finding.AS_RECORDED, state.reason(), Optional.of(state));
        }

        /**
         * The answer for a record that a filter leaves out, or that the source lacks, even if the ledger says
         * "delivered". The reason also says what the target holds, or why the record is held or parked.
         */
        static Answer leftOut(String name, Finding finding, String reason, Optional<KeyState> state) {
            KeyState.Status status =
                    finding == Finding.LEFT_OUT_BY_FLOW_FILTER ? KeyState.Status.FILTERED : KeyState.Status.EXCLUDED;
            String inTarget = state.map(last -> switch (last.status()) {
                        case HELD, PARKED, IN_DOUBT -> " " + last.reason();
                        case DELETED -> " It was deleted from the target.";
                        case DELIVERED, UNCHANGED, STARTED -> " The target has not been told so.";
                        case FILTERED, EXCLUDED, WAITING, DONE -> "";
                    })
                    .orElse("");
            return new Answer(
                    name,
                    finding,
                    (reason + inTarget).strip(),
                    state.map(last -> isSent(last) ? restated(last, status, reason) : last));
        }

        private static KeyState restated(KeyState last, KeyState.Status status, String reason) {
            return new KeyState(
                    last.key(),
                    last.announcement(),
                    last.employeeId(),
                    status,
                    reason,
                    last.time(),
                    last.run(),
                    last.lastDelivered());
        }
    }

    public Explanation {
        answers = List.copyOf(answers);
    }

    /**
     * The answer from the ledger alone. "Delivered" becomes {@code UNKNOWN}, because a run that reads only part of the
     * source does not notice that a record has left it.
     */
    public static Explanation withoutSource(String asked, List<KeyState> ledger, String problem) {
        List<Answer> answers = withoutUnfinishedDeletes(ledger).stream()
                .map(state -> isSent(state)
                        ? new Answer(
                                state.name(),
                                Finding.UNKNOWN,
                                "It may have been left out since it was sent.",
                                Optional.of(state))
                        : Answer.asRecorded(state))
                .toList();
        return new Explanation(
                answers.isEmpty()
                        ? List.of(new Answer(asked, Finding.UNKNOWN, "No run has read it.", Optional.empty()))
                        : answers,
                Optional.of("The source could not be asked. " + problem));
    }

    /**
     * With {@code onDelete: delete}, the ledger has a record as deleted once its rows have become orphans. The target has
     * it for as long as one of those is held or parked.
     */
    static List<KeyState> withoutUnfinishedDeletes(List<KeyState> ledger) {
        if (ledger.stream().noneMatch(Explanation::isOpenOrphan)) {
            return ledger;
        }
        return ledger.stream()
                .map(state -> state.status() == KeyState.Status.DELETED
                                && !state.key().startsWith(Orphan.KEY)
                        ? Answer.restated(
                                state, KeyState.Status.EXCLUDED, "The target still has a row of this employee.")
                        : state)
                .toList();
    }

    static boolean isOpenOrphan(KeyState state) {
        return state.key().startsWith(Orphan.KEY)
                && state.status() != KeyState.Status.DELETED
                && state.status() != KeyState.Status.EXCLUDED;
    }

    private static boolean isSent(KeyState state) {
        return switch (state.status()) {
            case DELIVERED, UNCHANGED, STARTED -> true;
            default -> false;
        };
    }
}
