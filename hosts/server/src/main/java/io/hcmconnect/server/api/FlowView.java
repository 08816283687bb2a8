package io.hcmconnect.server.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hcmconnect.flows.definition.EventStart;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.Parameter;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.http.ApiJson;
import io.hcmconnect.server.run.Pause;
import io.hcmconnect.sync.state.Receipt;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A flow as it stands: what its file says, and how its runs go. What only the file can tell is absent while that is broken. */
record FlowView(
        String id,
        String name,
        String health,
        long parked,
        long waitingEvents,
        List<FlowErrorView> mistakes,
        List<String> events,
        List<ParameterView> params,
        @OmitIfEmpty Optional<String> description,
        Optional<String> source,
        Optional<String> target,
        Optional<String> schedule,
        Optional<String> timeZone,
        Optional<Instant> nextRun,
        Optional<Instant> retryAt,
        Optional<Pause> paused,
        boolean overdue,
        Optional<Instant> watermark,
        Optional<JobView> job,
        Optional<ReceiptView> lastRun,
        Optional<ReceiptView> failedRun,
        Optional<ReceiptView> heldRun,
        List<ReceiptView> recent) {
    private static final int CHARTED = 30;

    record ParameterView(
            String name,
            String type,
            @JsonProperty("default") @OmitIfEmpty String defaultValue) {
        static ParameterView of(Parameter parameter) {
            return new ParameterView(
                    parameter.name(),
                    ApiJson.label(parameter.kind()),
                    parameter.place().text());
        }
    }

    static FlowView of(FlowEntry flow, Api api) {
        Optional<Receipt> held = api.store().awaitingApproval(flow.name());
        List<Receipt> newestFirst = api.store().runs(flow.name(), Long.MAX_VALUE, CHARTED);
        List<Receipt> oldestFirst = new ArrayList<>(newestFirst);
        Collections.reverse(oldestFirst);
        long parked = api.store().parkedCount(flow.name());
        Optional<FlowFile> file = flow.file();
        Optional<Receipt> failed = failedRun(api, flow, newestFirst);
        Optional<JobView> job = api.runner().current(flow).map(JobView::of);
        return new FlowView(
                flow.id(),
                flow.name(),
                health(api, flow, job, failed.isPresent(), held.isPresent(), newestFirst),
                parked,
                api.jobStore().waiting(flow.name(), 0),
                FlowErrorView.of(flow.errors()),
                file.flatMap(FlowFile::on).map(EventStart::types).orElse(List.of()),
                file.map(FlowFile::parameters).orElse(List.of()).stream()
                        .map(ParameterView::of)
                        .toList(),
                file.map(FlowFile::description),
                file.flatMap(FlowFile::source).map(FlowView::describe),
                file.flatMap(FlowFile::target).map(FlowView::describe),
                file.flatMap(FlowFile::schedule).map(Object::toString),
                file.map(FlowFile::zone).map(zone -> zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId()),
                file.flatMap(api.scheduler()::nextRun),
                file.flatMap(api.scheduler().timetable()::retryAt),
                api.scheduler().timetable().pause(api.jobStore().nameOf(flow)),
                api.alerts().isOverdue(flow),
                api.store().position(flow.name()).watermark(),
                job,
                newestFirst.stream().findFirst().map(last -> ReceiptView.of(last, flow.id())),
                failed.map(receipt -> ReceiptView.of(receipt, flow.id())),
                held.map(receipt -> ReceiptView.of(receipt, flow.id())),
                ReceiptView.of(oldestFirst, flow.id()));
    }

    /** A re-send that works does not hide that the flow's own runs fail. */
    private static Optional<Receipt> failedRun(Api api, FlowEntry flow, List<Receipt> newestFirst) {
        return Stream.concat(
                        api.store().lastAdvance(flow.name()).stream(),
                        newestFirst.stream().filter(FlowView::hasEnded).limit(1))
                .filter(receipt -> receipt.status() == Receipt.Status.FAILED || receipt.status() == Receipt.Status.DIED)
                .findFirst();
    }

    private static boolean hasEnded(Receipt receipt) {
        return receipt.status() != Receipt.Status.RUNNING;
    }

    private static String health(
            Api api, FlowEntry flow, Optional<JobView> job, boolean failed, boolean held, List<Receipt> receipts) {
        if (flow.file().isEmpty()) {
            return "broken";
        } else if (failed) {
            return "failing";
        } else if (job.flatMap(JobView::silentMillis).isPresent()) {
            return "stalled";
        } else if (held) {
            return "held";
        } else if (api.store().parkedCount(flow.name()) > 0
                || api.jobStore().waiting(flow.name(), 1) > 0
                || api.alerts().isOverdue(flow)) {
            return "attention";
        }
        return receipts.stream().anyMatch(FlowView::hasEnded) ? "healthy" : "new";
    }

    private static String describe(SourceSpec source) {
        if (source instanceof SourceSpec.Connector query) {
            return on(
                    (query.changes().isPresent() ? "Changes to " : "")
                            + query.object().text(),
                    Optional.of(query.connection()));
        }
        SourceSpec.File file = (SourceSpec.File) source;
        return on(file.path().text(), file.sftp());
    }

    private static String describe(TargetSpec target) {
        if (target instanceof TargetSpec.Write write) {
            return on(write.object().text(), Optional.of(write.connection()));
        } else if (target instanceof TargetSpec.Execute execute) {
            return on(execute.operation().text(), Optional.of(execute.connection()));
        } else if (target instanceof TargetSpec.Rest rest) {
            return on(
                    rest.method() + rest.path().map(path -> " " + path.text()).orElse(""),
                    Optional.of(rest.endpoint()));
        } else if (target instanceof TargetSpec.Soap soap) {
            return on(soap.element().text(), Optional.of(soap.endpoint()));
        }
        TargetSpec.File file = (TargetSpec.File) target;
        return on(file.path().text(), file.sftp());
    }

    private static String on(String what, Optional<Located> where) {
        return what + where.map(place -> " on " + place.text()).orElse("");
    }
}
