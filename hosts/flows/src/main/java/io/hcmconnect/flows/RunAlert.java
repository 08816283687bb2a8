package io.hcmconnect.flows;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.util.Optional;

/**
 * A run that people should hear of. It says what the state file holds, and no more.
 *
 * @param hasNewRecords whether records are newly parked or unknown, which no later run will say again
 * @param body what a webhook is posted
 */
public record RunAlert(Receipt receipt, boolean hasNewRecords, ObjectNode body) {
    private static final int NAMED_RECORDS = 20;

    static Optional<RunAlert> of(Receipt receipt, boolean hasUnknownIds, StateStore store) {
        // No caller sees the report of an event's run, so an employee who could not be read is reported here.
        boolean unread = receipt.trigger().isEvent()
                && receipt.counts().parked() + receipt.counts().notFound() > 0;
        boolean hasNewRecords = receipt.counts().newlyParked() > 0 || (hasUnknownIds && findsFewer(receipt, store));
        return receipt.failure().isPresent() || hasNewRecords || unread
                ? Optional.of(new RunAlert(receipt, hasNewRecords, body(receipt, store)))
                : Optional.empty();
    }

    /** Whether more IDs are unknown than in the previous run, so that the same ones are not reported every time. */
    private static boolean findsFewer(Receipt receipt, StateStore store) {
        return store.runs(receipt.name(), receipt.run(), 1).stream()
                .allMatch(last -> last.counts().notFound() < receipt.counts().notFound());
    }

    private static ObjectNode body(Receipt receipt, StateStore store) {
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
