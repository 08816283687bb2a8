package io.hcmconnect.delivery;

import io.hcmconnect.spi.result.Change;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the step makes of a change, in the ledger's terms.
 *
 * @param change a delete also for a record that the step excludes
 * @param exclusion why the step excludes the record; empty if the source gave the change as it is
 * @param copy what the target would hold if the change were sent
 * @param places those of the message; for a delete that names none, all that the record has
 * @param emptied the fields that have a value in the target, and none in this record
 * @param disablesAccount whether it disables an account that the target may have as enabled
 */
record Proposal(
        Change change,
        SourceItem.Origin origin,
        MappingResult mappingResult,
        Optional<String> exclusion,
        TargetCopy copy,
        Places places,
        Set<DestructiveChange> emptied,
        boolean disablesAccount) {
    /** Whether its message leaves an account disabled, whatever that is now. */
    boolean isDisabling() {
        return mappingResult instanceof MappingResult.Deliver deliver
                && deliver.message().disabling();
    }

    /** Whether its message names just the places that the record was written to. */
    boolean namesPlacesOf(LedgerEntry entry) {
        return mappingResult instanceof MappingResult.Deliver deliver
                && !deliver.message().places().isEmpty()
                && entry.occupies(places);
    }

    /** What the brake counts, unless it is a delete. */
    Set<DestructiveChange> destructiveChanges() {
        return disablesAccount
                ? Stream.concat(emptied.stream(), Stream.of(DestructiveChange.DELETE))
                        .collect(Collectors.toSet())
                : emptied;
    }
}
