package io.hcmconnect.server.api;

import io.hcmconnect.sync.state.Receipt;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The account of one run. */
record ReceiptView(
        long run,
        String flow,
        Receipt.Kind kind,
        String trigger,
        Receipt.Status status,
        Instant started,
        long millis,
        long requests,
        String summary,
        @OmitIfEmpty String caller,
        Optional<Instant> from,
        Optional<Instant> through,
        @OmitIfEmpty Optional<String> failure,
        Optional<CountsView> counts,
        List<String> warnings) {
    private static final String DIED = "Its process ended in mid-run, as after a crash, a kill or a power cut."
            + " Nothing is lost: the next run takes it up.";

    static ReceiptView of(Receipt receipt, String flowId) {
        return new ReceiptView(
                receipt.run(),
                flowId,
                receipt.kind(),
                receipt.trigger().kind(),
                receipt.status(),
                receipt.started(),
                receipt.elapsed().toMillis(),
                receipt.requests(),
                receipt.summary(),
                receipt.trigger().caller(),
                receipt.from(),
                receipt.through(),
                receipt.status() == Receipt.Status.DIED ? Optional.of(DIED) : receipt.failure(),
                receipt.knownCounts().map(CountsView::of),
                receipt.warnings());
    }

    static List<ReceiptView> of(List<Receipt> receipts, String flowId) {
        return receipts.stream().map(receipt -> of(receipt, flowId)).toList();
    }
}
