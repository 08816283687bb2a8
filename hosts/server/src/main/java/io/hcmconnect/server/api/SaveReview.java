package io.hcmconnect.server.api;

import io.hcmconnect.flows.Affected;
import java.util.List;
import java.util.Optional;

/**
 * What saving a draft would lead to.
 *
 * @param formerNames flows that are gone, and that this one may be. Until {@code renamedFrom} answers, no more is known.
 * @param renamedFrom the flow whose state it takes over
 * @param newBaseline whether its feed must start again from a full read
 * @param refusals why it is sure to fail
 * @param nextRun absent if that could not be worked out
 */
record SaveReview(
        List<String> formerNames,
        Optional<String> renamedFrom,
        boolean newBaseline,
        List<String> refusals,
        List<String> warnings,
        Optional<NextRun> nextRun) {

    /**
     * @param first whether the flow has never sent anything
     * @param sendsUnchanged whether each of its runs sends every record, edit or no edit
     */
    record NextRun(
            boolean first,
            boolean newTarget,
            boolean sendsUnchanged,
            CountsView counts,
            Affected affected,
            @OmitIfEmpty Optional<String> held,
            List<RejectedView> parked) {}
}
