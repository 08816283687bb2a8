package io.hcmconnect.server.monitor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.server.run.Job;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.Receipt;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * Writes a line of JSON for each request and each run. It has only numbers, flows' names and words of our own: a
 * message can quote a record, so a failure is given by its kind.
 *
 * @param lines is called on any thread
 */
public record JsonLog(Consumer<String> lines, Clock clock) {
    public void served(ServedRequest request) {
        lines.accept(line(request.status() >= 500 ? "error" : "info", "request")
                .put("method", request.method())
                .put("route", request.route())
                .put("status", request.status())
                .put("millis", request.elapsed().toMillis())
                .put("bytes", request.bytes())
                .toString());
    }

    /** A job has a receipt for each file or pay period, and none if it could not begin. */
    public void ended(Job job) {
        List<Receipt> receipts = job.runMessages().receipts();
        for (Receipt receipt : receipts) {
            ObjectNode line = run(job, receipt.status(), receipt.elapsed())
                    .put("run", receipt.run())
                    .put("kind", ChangeJson.label(receipt.kind()))
                    .put("requests", receipt.requests());
            line.set("counts", JsonTrees.mapper().valueToTree(receipt.counts()));
            lines.accept(line.toString());
        }
        if (job.state() == Job.State.FAILED
                && receipts.stream().noneMatch(receipt -> receipt.status() == Receipt.Status.FAILED)) {
            lines.accept(run(job, Receipt.Status.FAILED, Duration.ZERO).toString());
        }
    }

    private ObjectNode run(Job job, Receipt.Status status, Duration elapsed) {
        boolean failed = status == Receipt.Status.FAILED;
        boolean stopped = failed && job.wasCancelled();
        String level = failed && !stopped ? "error" : status == Receipt.Status.COMPLETE ? "info" : "warn";
        ObjectNode line = line(level, "run")
                .put("flow", job.flow().name())
                .put("job", job.id())
                .put("trigger", job.request().trigger().kind())
                .put("status", stopped ? "stopped" : ChangeJson.label(status))
                .put("millis", elapsed.toMillis());
        job.failure()
                .filter(any -> failed && !stopped)
                .ifPresent(failure -> line.put(
                        "failure",
                        failure instanceof ConnectorException known ? ChangeJson.label(known.kind()) : "unexpected"));
        return line;
    }

    private ObjectNode line(String level, String event) {
        return JsonTrees.object()
                .put("time", clock.instant().toString())
                .put("level", level)
                .put("event", event);
    }
}
