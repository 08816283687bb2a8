package io.hcmconnect.flows;

import com.google.common.collect.Streams;
import io.hcmconnect.delivery.ReasonMask;
import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.flows.endpoint.SentFiles;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.sync.state.FeedLease;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sends the kept files of an earlier run again, byte for byte and under their names. The source is not read. */
record Reissue(FlowFile flow, StateStore store, RunResources resources, Clock clock) {
    /** A line for each file. A dry run sends and stores nothing. */
    List<String> send(long run, Trigger trigger, boolean dryRun) {
        List<SentFiles.Copy> copies = copies(run);
        // All are checked before the first goes.
        List<FileStore> places =
                copies.stream().map(copy -> place(copy.label())).toList();
        if (dryRun) {
            return copies.stream()
                    .map(copy -> "Would send " + copy.label().path() + " again.")
                    .toList();
        }
        Instant started = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        List<String> lines = new ArrayList<>();
        Optional<ConnectorException> failure = Optional.empty();
        try (FeedLease lease = store.lease(flow.name())) {
            try {
                Streams.forEachPair(copies.stream(), places.stream(), (copy, place) -> lines.add(send(copy, place)));
            } catch (ConnectorException e) {
                failure = Optional.of(e);
            }
            lease.begin(new Receipt(
                    0,
                    flow.name(),
                    Receipt.Kind.RESEND,
                    trigger,
                    failure.isPresent() ? Receipt.Status.FAILED : Receipt.Status.COMPLETE,
                    started,
                    Duration.between(started, clock.instant()),
                    Optional.empty(),
                    Optional.empty(),
                    RunCounts.NONE,
                    0,
                    List.of("Re-issued %d of the %d files of run %d.".formatted(lines.size(), copies.size(), run)),
                    failure.map(new ReasonMask(() -> Structure.EMPTY)::ofRun)));
        }
        if (failure.isPresent()) {
            throw failure.get();
        }
        return lines;
    }

    private List<SentFiles.Copy> copies(long run) {
        List<SentFiles.Copy> copies = new SentFiles(store).of(run, clock.instant());
        // The flow that made a run. Its receipt has the flow's current name, but a kept copy can outlive the receipt.
        Optional<String> owner = store.run(run)
                .map(Receipt::name)
                .or(() -> copies.stream()
                        .map(copy -> copy.label().origin().flow())
                        .findFirst());
        if (owner.filter(name -> name.equals(flow.name()) || flow.renamedFrom().equals(Optional.of(name)))
                .isEmpty()) {
            throw ConnectorException.invalid("%s has no run %d. 'hcm runs' lists them.".formatted(flow.name(), run));
        } else if (copies.isEmpty()) {
            throw ConnectorException.invalid(
                    "No file of run %d is kept: it sent none, the target had no 'keep' then, or that time is up."
                            .formatted(run));
        }
        return copies;
    }

    /** After an edit of the flow, the old bytes could reach another vendor, or arrive in plain text. */
    private FileStore place(SentFiles.Label label) {
        TargetSpec.File target = flow.fileTargets().stream()
                .filter(now -> SentFiles.Origin.of(label.origin().flow(), now, resources)
                        .equals(label.origin()))
                .findFirst()
                .orElseThrow(() -> ConnectorException.invalid(
                        "The flow's server or 'encryptTo' has changed since %s was sent, so it is not sent again."
                                .formatted(label.path())));
        FlowErrors errors = new FlowErrors(flow.name());
        Optional<FileStore> files = resources.files(target.sftp(), errors);
        errors.throwIfAny();
        return files.orElseThrow();
    }

    private static String send(SentFiles.Copy copy, FileStore place) {
        String path = copy.label().path();
        if (copy.isAlreadyIn(place)) {
            return path + " is still there, with the same bytes.";
        } else if (place.exists(path)) {
            throw new ConnectorException(
                    ConnectorException.Kind.STORAGE,
                    "Another file is there as " + path + ", and may not have been collected. It is not replaced.");
        }
        try (FileStore.Draft draft = place.put(path, false, copy::writeTo)) {
            draft.commit();
        }
        return "Sent " + path + " again.";
    }
}
