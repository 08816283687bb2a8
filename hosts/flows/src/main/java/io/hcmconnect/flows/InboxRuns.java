package io.hcmconnect.flows;

import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.destination.FileSequence;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.source.FileFeed;
import io.hcmconnect.flows.source.Inbox;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.FeedLease;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Serves one request of a flow whose files are read once. Each file is a run of its own. A run that fails or is held
 * ends the series, since a later file may build on its file.
 */
final class InboxRuns {
    private final FlowFile flow;
    private final StateStore store;
    private final Clock clock;
    private boolean anyRun;
    private boolean more;

    InboxRuns(FlowFile flow, StateStore store, Clock clock) {
        this.flow = flow;
        this.store = store;
        this.clock = clock;
    }

    /** Whether the last run has left a file that is ready. */
    boolean hasMore() {
        return more;
    }

    /** @param run runs the flow in a mode, on the inbox's current file */
    RunReport next(
            FileFeed feed,
            Optional<FileSequence> sequence,
            RunRequest request,
            RunListener listener,
            Function<Mode, RunReport> run) {
        Inbox inbox = feed.inbox().orElseThrow();
        inbox.remember(store, flow);
        if (!anyRun) {
            tidy(feed, listener);
        }
        anyRun = true;
        List<FileStore.Listed> ready = take(inbox, request, listener);
        more = ready.size() > 1;
        if (ready.isEmpty() && request.mode() == Mode.RUN) {
            try (FeedLease ignored = store.lease(flow.name())) {
                sequence.ifPresent(FileSequence::keepGiven);
            }
            return idle(request, listener, run);
        }
        RunReport report = run.apply(request.mode());
        tidy(feed, listener);
        return report;
    }

    /** The files that are ready, of which the inbox is told to take the first. */
    static List<FileStore.Listed> take(Inbox inbox, RunRequest request, RunListener listener) {
        List<FileStore.Listed> waiting = request.movesWatermark() ? inbox.waiting() : List.of();
        List<FileStore.Listed> ready =
                waiting.stream().takeWhile(inbox::isQuiet).toList();
        if (!ready.isEmpty()) {
            inbox.take(ready.get(0));
            listener.remark("Reading " + inbox.path(ready.get(0)) + ".");
        }
        if (ready.size() <= 1 && waiting.size() > ready.size()) {
            FileStore.Listed fresh = waiting.get(ready.size());
            listener.remark("%s changed at %s and may still be being written, so it is left for a later run."
                    .formatted(inbox.path(fresh), fresh.modified().truncatedTo(ChronoUnit.SECONDS)));
        }
        return ready;
    }

    /** A run without a file differs from one with an empty file: nothing is read, so nothing can look deleted. */
    private RunReport idle(RunRequest request, RunListener listener, Function<Mode, RunReport> run) {
        listener.remark("No file is ready.");
        Receipt receipt = store.record(Receipt.empty(
                flow.name(),
                Receipt.Kind.FULL_READ,
                request.trigger(),
                Receipt.Status.COMPLETE,
                clock.instant().truncatedTo(ChronoUnit.MILLIS)));
        listener.ended(receipt);
        List<Receipt> receipts = new ArrayList<>(List.of(receipt));
        if (store.forEachOwedKey(flow.name(), key -> {}) > 0) {
            receipts.addAll(run.apply(Mode.RETRY).receipts());
        }
        return new RunReport(receipts, List.of());
    }

    private void tidy(FileFeed feed, RunListener listener) {
        try (FeedLease ignored = store.lease(flow.name());
                KeySet owed = new KeySet()) {
            store.forEachOwedKey(flow.name(), owed::add);
            feed.tidy(owed).forEach(listener::remark);
        }
    }
}
