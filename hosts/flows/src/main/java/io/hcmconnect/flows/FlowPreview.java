package io.hcmconnect.flows;

import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.flows.destination.Excerpt;
import io.hcmconnect.flows.endpoint.Obstacle;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.state.Receipt;
import java.util.List;
import java.util.Optional;

/**
 * What a run would do. Nothing was sent to the target or stored.
 *
 * @param outgoingChanges the first records that would be delivered, with their rows
 * @param rowShape of the rows of a record that is not deleted
 * @param limited whether it stopped before the source's end
 * @param obstacles what would make the run fail
 * @param newTarget whether the target is not that of the last run, or has yet to be created
 */
public record FlowPreview(
        RunReport report,
        Plan reads,
        List<OutgoingChange> outgoingChanges,
        Structure rowShape,
        Excerpt excerpt,
        boolean limited,
        List<Obstacle> obstacles,
        Affected affected,
        boolean newTarget) {
    /** The most records that it shows. */
    public static final int KEPT = 200;

    /** What the target would be sent, as far as it is shown. */
    public Plan writes() {
        return excerpt.plan();
    }

    public RunCounts counts() {
        return report.receipts().get(0).counts();
    }

    /** What the brake would hold, and why. */
    public Optional<String> held() {
        return report.receipts().stream()
                .filter(receipt -> receipt.status() == Receipt.Status.HELD)
                .findFirst()
                .flatMap(Receipt::failure);
    }
}
