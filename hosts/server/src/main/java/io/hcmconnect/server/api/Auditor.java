package io.hcmconnect.server.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.server.audit.AuditTrail;
import io.hcmconnect.server.http.HttpCall;
import io.hcmconnect.server.run.JobRunner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Decides which calls go into the audit trail, and what is kept of them. A new route is recorded unless it is listed here. */
record Auditor(AuditTrail trail, JobRunner runner) {
    /** These change nothing, or keep a record of their own. */
    private static final Pattern UNRECORDED = Pattern.compile(
            "GET (?!/api/files/content).*|\\w+ /api/(session|drafts/.*|filter/.*|query/plan)|POST /api/flows/\\{flow}/events");

    /** No other part of a request is kept: a flow's text, a filter or a parameter may hold personal data. */
    private static final List<String> DETAILS = List.of(
            "name",
            "path",
            "replace",
            "mode",
            "approve",
            "run",
            "dryRun",
            "reason",
            "ids",
            "id",
            "renamedFrom",
            "newBaseline",
            "connection",
            "object");

    private static final int MAX_CHARACTERS = 2000;

    /** The entry comes first, so what cannot be recorded is not done. */
    void serve(ApiRoute route, ApiRoute.Asked asked) {
        String operation = route.method() + " " + route.path();
        if (UNRECORDED.matcher(operation).matches()) {
            route.action().serve(asked);
            return;
        }
        HttpCall call = asked.call();
        long entry = trail.begin(asked.user().name(), call.address(), operation, flow(route, asked), details(call));
        try {
            route.action().serve(asked);
        } catch (RuntimeException e) {
            trail.end(entry, details(call), call.isAnswering() ? call.status() : ErrorResponses.status(e));
            throw e;
        }
        trail.end(entry, details(call), call.status());
    }

    private Optional<String> flow(ApiRoute route, ApiRoute.Asked asked) {
        return route.path().contains("{job}")
                ? runner.find(asked.variable()).map(job -> job.flow().id())
                : Optional.of(asked.variable()).filter(any -> route.path().contains("{flow}"));
    }

    private static Map<String, String> details(HttpCall call) {
        Map<String, String> details = new LinkedHashMap<>();
        for (String name : DETAILS) {
            call.fieldsRead()
                    .flatMap(body -> body.node(name))
                    .map(Auditor::text)
                    .or(() -> call.parameter(name))
                    .ifPresent(text -> details.put(
                            name, text.length() > MAX_CHARACTERS ? text.substring(0, MAX_CHARACTERS) + "..." : text));
        }
        return details;
    }

    private static String text(JsonNode value) {
        return value.isArray()
                ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(", "))
                : value.asText();
    }
}
