package io.hcmconnect.flows;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.flows.endpoint.HttpEndpoint;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.sync.RunListener;

/** An endpoint that is posted alerts. */
public record Webhook(String endpoint, ResourceResolver resources) {
    /** @throws ConnectorException whose message does not name the address, which for a webhook is often its secret */
    public void post(JsonNode body) {
        try (HttpEndpoint service = new HttpEndpoint(resources.endpoint(endpoint))) {
            service.tell(body);
        } catch (ConnectorException e) {
            throw new ConnectorException(
                    e.kind(),
                    "The webhook %s was not reached: %s."
                            .formatted(
                                    endpoint, e.vendorCode().orElseGet(() -> ChangeJson.label(e.kind()) + " failure")));
        }
    }

    /** A webhook that fails is a notice, and leaves the run's outcome as it is. */
    void tell(RunAlert alert, RunListener listener) {
        try {
            post(alert.body());
        } catch (ConnectorException e) {
            listener.notice(Notice.of(Notice.Code.DELIVERY, String.valueOf(e.getMessage())));
        }
    }
}
