package io.hcmconnect.server.audit;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * One call that changed something or took data away.
 *
 * @param operation its method and path, as the OpenAPI document spells them
 * @param flow the ID that the flow had then
 * @param status of the answer; absent while the call lasts, and for good if the server died meanwhile
 */
public record AuditEntry(
        long id,
        Instant time,
        String user,
        String address,
        String operation,
        Optional<String> flow,
        Map<String, String> details,
        Optional<Integer> status) {}
