package io.hcmconnect.delivery;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.result.Change;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes changes through the step, and reduces its messages to what the ledger keeps. */
record Proposer(Feed feed, MappingStep step, FieldNames names, PlaceMemory places) {

    private static final String NO_ADDRESS = ContentHash.ofTexts(List.of(""));

    Proposal propose(Change read, SourceItem.Origin origin, LedgerEntry entry) {
        Optional<FieldHashes> fields = read.record()
                .filter(any -> read.kind() == Change.Kind.UPSERT && feed.detail() != Feed.Detail.RECORD)
                .map(record -> new FieldHashes(read.key(), record));
        Change change = fields.filter(any -> read.changed().isEmpty())
                .flatMap(hashes -> hashes.changedSince(entry.copy().digest()))
                .map(names -> read.withChanged(names, Optional.empty()))
                .orElse(read);
        MappingResult mappingResult =
                origin == SourceItem.Origin.UNSEEN ? new MappingResult.Filtered("") : mappingResult(change);
        if (mappingResult instanceof MappingResult.Excluded excluded && change.kind() == Change.Kind.UPSERT) {
            Change delete = change.as(Change.Kind.DELETE);
            return propose(delete, origin, mappingResult(delete), Optional.of(excluded.reason()), entry, "");
        }
        String digest = fields.map(FieldHashes::digest).orElseGet(() -> digest(change, entry.copy()));
        return propose(change, origin, mappingResult, Optional.empty(), entry, digest);
    }

    private Proposal propose(
            Change change,
            SourceItem.Origin origin,
            MappingResult mappingResult,
            Optional<String> exclusion,
            LedgerEntry entry,
            String digest) {
        TargetCopy held = entry.copy();
        if (!(mappingResult instanceof MappingResult.Deliver deliver)) {
            return new Proposal(
                    change, origin, mappingResult, exclusion, held.withDigest(digest), Places.NONE, Set.of(), false);
        }
        TargetMessage message = deliver.message();
        String address = message.address().isEmpty() ? NO_ADDRESS : ContentHash.ofTexts(List.of(message.address()));
        // A call such as POST users/7/deactivate names no place, and would undo another record at users/7 all the same.
        Places at = change.kind() == Change.Kind.DELETE && message.places().isEmpty()
                ? (origin == SourceItem.Origin.RESEND ? entry.places() : entry.occupiedPlaces())
                : Places.of(message);
        FieldSet before = replaced(held, at);
        FieldSet replaced = names.withoutDisabled(before);
        TargetCopy copy = switch (change.kind()) {
            case UPSERT ->
                withInputs(whole(message, address, held, replaced), message).withDigest(digest);
            case DELTA -> new TargetCopy(true, "", held.address(), fieldsAfter(change, held), digest);
            case DELETE -> TargetCopy.ABSENT;
            case ANNOUNCEMENT -> new TargetCopy(true, announced(change, message, held), address, FieldSet.NONE, "");
        };
        Set<DestructiveChange> emptied = switch (change.kind()) {
            // The loss of an input does no harm if the rows stay the same.
            case UPSERT, DELTA ->
                emptied(copy.hash().equals(held.hash()) ? names.withoutInputs(replaced) : replaced, copy);
            case DELETE, ANNOUNCEMENT -> Set.of();
        };
        FieldSet filled = names.withoutDisabled(copy.fields());
        boolean disabled = message.disabling() && copy.present();
        return new Proposal(
                change,
                origin,
                mappingResult,
                exclusion,
                copy.withFields(disabled ? filled.union(names.disabled()) : filled),
                at,
                emptied,
                disabled && held.present() && !names.isDisabled(before));
    }

    private FieldSet fieldsAfter(Change delta, TargetCopy held) {
        return step.wholeRecord(delta)
                .map(record -> names.filledIn(List.of(record)))
                .orElse(held.fields());
    }

    /**
     * The fields that a record is written over. A new record can take an old one's place: an employee that of a contractor,
     * or an edited row without a key that of its former self. One that answers for such a place, and has yet to be written
     * there, has no fields of its own. One whose write is in doubt may not have replaced the old record either.
     */
    private FieldSet replaced(TargetCopy held, Places at) {
        if (!held.present() || held.fields().isEmpty()) {
            return places.fieldsAt(at);
        }
        return held.isInDoubt() ? held.fields().union(names.withoutDisabled(places.fieldsAt(at))) : held.fields();
    }

    /** The rows to send for a proposal to deliver. */
    List<Json> rows(Proposal proposal, LedgerEntry entry) {
        return clearing(
                ((MappingResult.Deliver) proposal.mappingResult()).message().rows(), proposal, entry);
    }

    /** The same without their stamps, which differ from the target's as a matter of course. */
    List<Json> comparableRows(Proposal proposal, LedgerEntry entry) {
        return clearing(
                ((MappingResult.Deliver) proposal.mappingResult()).message().comparable(), proposal, entry);
    }

    private List<Json> clearing(List<Json> rows, Proposal proposal, LedgerEntry entry) {
        return proposal.change().kind() == Change.Kind.UPSERT
                ? step.clearing(
                        rows, () -> names.paths(entry.copy().fields().union(places.fieldsAt(proposal.places()))))
                : rows;
    }

    /** Whether the record has lost a value that the target is not told to clear. */
    boolean leavesAValueBehind(Proposal proposal) {
        return proposal.mappingResult() instanceof MappingResult.Deliver deliver
                && proposal.emptied().stream()
                        .anyMatch(destructiveChange -> !destructiveChange.isOfAnInput()
                                && step.leavesAlone(deliver.message().rows(), destructiveChange.field()));
    }

    MappingResult dispose(Orphan orphan, Change delete) {
        return parkingFailures(() -> step.dispose(orphan, delete));
    }

    private MappingResult mappingResult(Change change) {
        return parkingFailures(() -> step.apply(change));
    }

    private static MappingResult parkingFailures(Supplier<MappingResult> result) {
        try {
            return result.get();
        } catch (ConnectorException e) {
            return new MappingResult.Parked(BadRecordException.reasonOrThrow(e));
        }
    }

    /**
     * A target that merges keeps a field that has left the map. The copy keeps it too, and has it in its address. So when
     * the field returns to the map and is empty by then, the same rows are a change, and clear it.
     */
    private TargetCopy whole(TargetMessage message, String address, TargetCopy held, FieldSet replaced) {
        String hash = hash(List.of(), message, held);
        if (hash.equals(held.hash())
                && address.equals(held.address())
                && !held.fields().isEmpty()) {
            return held;
        }
        FieldSet filled = names.filledIn(message.comparable());
        FieldSet unmapped = names.withoutInputs(replaced.without(filled))
                .filter(field -> step.merges() && !step.gives(names.paths().get(field)));
        String marked = unmapped.isEmpty() ? address : ContentHash.ofTexts(List.of(address, unmapped.text()));
        return new TargetCopy(true, hash, marked, filled.union(unmapped), "");
    }

    private TargetCopy withInputs(TargetCopy copy, TargetMessage message) {
        return copy.withFields(names.withoutInputs(copy.fields()).union(names.inputs(message.inputs())));
    }

    private static String announced(Change change, TargetMessage message, TargetCopy held) {
        String event = change.event().map(Enum::name).orElse("")
                + change.effectiveDate().map(LocalDate::toString).orElse("");
        return hash(List.of(Json.of(event)), message, held);
    }

    /** A target that has these very rows, stamps and all, has no need of them either. */
    private static String hash(List<Json> heading, TargetMessage message, TargetCopy held) {
        UnaryOperator<List<Json>> headed =
                rows -> Stream.concat(heading.stream(), rows.stream()).toList();
        String hash = ContentHash.of(headed.apply(message.comparable()));
        boolean hasTheseRows = !held.hash().isEmpty()
                && !held.hash().equals(hash)
                && !message.rows().equals(message.comparable())
                && held.hash().equals(ContentHash.of(headed.apply(message.rows())));
        return hasTheseRows ? held.hash() : hash;
    }

    private String digest(Change change, TargetCopy held) {
        return change.record()
                .flatMap(record -> switch (change.kind()) {
                    case UPSERT -> feed.digest(record);
                    case DELTA -> held.digest().isEmpty() ? Optional.empty() : feed.digestAfter(held.digest(), record);
                    case DELETE, ANNOUNCEMENT -> Optional.empty();
                })
                .orElse("");
    }

    private Set<DestructiveChange> emptied(FieldSet filled, TargetCopy next) {
        FieldSet lost = filled.without(next.fields());
        return lost.isEmpty()
                ? Set.of()
                : names.paths(lost).stream()
                        .filter(path -> FieldNames.inputAt(path)
                                .map(step::calculatesWith)
                                .orElseGet(() -> step.gives(path)))
                        .map(DestructiveChange::emptied)
                        .collect(Collectors.toSet());
    }
}
