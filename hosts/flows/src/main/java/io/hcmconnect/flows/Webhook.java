package io.hcmconnect.flows;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.flows.endpoint.HttpEndpoint;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.util.Optional;

/** Tells an endpoint of a run that failed, was held or newly parked records. It sends what the state file holds, and no more. */
record Webhook(String endpoint, ResourceResolver resources, StateStore store) {
    private static final int NAMED_RECORDS = 20;

    /** A webhook that fails is a notice, and leaves the run's outcome as it is. */
    void tell(Receipt receipt, boolean hasUnknownIds, RunListener listener) {
        // No caller sees the report of an event's run, so an employee who could not be read is reported here.
        boolean unread = receipt.trigger().isEvent()
                && receipt.counts().parked() + receipt.counts().notFound() > 0;
        if (receipt.failure().isEmpty()
                && receipt.counts().newlyParked() == 0
                && !unread
                && !(hasUnknownIds && findsFewer(receipt))) {
            return;
        }
        try (HttpEndpoint service = new HttpEndpoint(resources.endpoint(endpoint))) {
            service.tell(body(receipt));
        } catch (ConnectorException e) {
            // The message would name the address, which for a webhook is often its secret.
            listener.notice(Notice.of(
                    Notice.Code.DELIVERY,
                    "The webhook %s was not reached: %s."
                            .formatted(
                                    endpoint,
                                    e.vendorCode().orElseGet(() -> ChangeJson.label(e.kind()) + " failure"))));
        }
    }

    /** Whether more IDs are unknown than in the previous run, so that the same ones are not reported every time. */
    private boolean findsFewer(Receipt receipt) {
        return store.runs(receipt.name(), receipt.run(), 1).stream()
                .allMatch(last -> last.counts().notFound() < receipt.counts().notFound());
    }

    private ObjectNode body(Receipt receipt) {
        ObjectNode body = JsonTrees.object()
                .put(
                        "text",
                        "%s, run %d: %s"
                                .formatted(
                                        receipt.name(),
                                        receipt.run(),
                                        receipt.failure()
                                                .map(why -> (receipt.status() == Receipt.Status.HELD
                                                                ? "Held. "
                                                                : "Failed. ")
                                                        + why)
                                                .orElseGet(receipt::summary)))
                .put("flow", receipt.name())
                .put("run", receipt.run())
                .put("status", ChangeJson.label(receipt.status()))
                .put("held", receipt.counts().held())
                .put("newlyParked", receipt.counts().newlyParked());
        receipt.warnings().forEach(body.putArray("warnings")::add);
        ArrayNode parked = body.putArray("parked");
        store.parked(receipt.name(), Optional.empty(), NAMED_RECORDS)
                .forEach(state -> parked.addObject()
                        .put("key", state.key())
                        .put("employeeId", state.employeeId().orElse(null))
                        .put("reason", state.reason()));
        return body;
    }
}
