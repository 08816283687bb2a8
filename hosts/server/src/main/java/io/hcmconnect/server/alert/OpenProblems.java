package io.hcmconnect.server.alert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.server.run.AlertStore;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What people have been told about one flow. A problem has subjects, such as the people who wait. Each new subject is
 * told once, and the recovery when the last has gone.
 *
 * @param lastRun the flow's newest receipt
 */
record OpenProblems(AlertStore store, String flow, List<Channel> channels, long lastRun, Instant now) {
    /**
     * Says whether that was news.
     *
     * @param alert is given the subjects that are new
     */
    boolean raise(Problem problem, List<String> subjects, Function<List<String>, JsonNode> alert) {
        Set<String> known = store.subjects(flow, problem.name());
        List<String> fresh =
                subjects.stream().filter(subject -> !known.contains(subject)).toList();
        store.atomically(() -> {
            store.open(flow, problem.name(), subjects, lastRun);
            if (!fresh.isEmpty()) {
                post(alert.apply(fresh));
            }
        });
        return !fresh.isEmpty();
    }

    boolean raise(Problem problem, String subject, JsonNode alert) {
        return raise(problem, List.of(subject), fresh -> alert);
    }

    void resolve(Problem problem, Predicate<String> isOver) {
        Set<String> known = store.subjects(flow, problem.name());
        List<String> over = known.stream().filter(isOver).toList();
        if (!over.isEmpty()) {
            store.atomically(() -> {
                store.close(flow, problem.name(), over);
                if (over.size() == known.size()) {
                    post(alert("recovered", problem.recovery()).put("problem", problem.label()));
                }
            });
        }
    }

    /** For what happens once, and so has no recovery. */
    void post(JsonNode alert) {
        channels.forEach(channel -> store.post(flow, channel.text(), alert.toString(), now));
    }

    ObjectNode alert(String status, String text) {
        return JsonTrees.object()
                .put("text", flow + ": " + text)
                .put("flow", flow)
                .put("status", status);
    }
}
