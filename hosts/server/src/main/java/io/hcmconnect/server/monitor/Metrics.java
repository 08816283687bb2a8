package io.hcmconnect.server.monitor;

import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.server.run.Job;
import io.hcmconnect.sync.state.Receipt;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The server's metrics. A label is the name of a flow in the folder, or a word of our own. Thread-safe. */
public final class Metrics implements AutoCloseable {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private static final String FLOW = "flow";
    private static final String STOPPED = "stopped";
    private static final List<String> STATUSES = List.of("complete", "parked", "held", "failed", STOPPED);
    private static final Map<String, ToLongFunction<RunCounts>> OUTCOMES = Map.of(
            "created", RunCounts::created,
            "updated", RunCounts::updated,
            "deleted", RunCounts::deleted,
            "unchanged", RunCounts::unchanged,
            "filtered", RunCounts::filtered,
            "waiting", RunCounts::waiting,
            "held", RunCounts::held,
            "not_found", RunCounts::notFound,
            "parked", RunCounts::parked);

    /** A flow as it stands. */
    public record FlowStatus(
            String name,
            boolean broken,
            boolean failing,
            boolean held,
            boolean overdue,
            boolean paused,
            boolean running,
            long parked,
            long waitingEvents,
            Optional<Instant> lastSuccess,
            Optional<Instant> nextRun) {}

    private record FlowGauge(MultiGauge rows, Function<FlowStatus, Optional<Long>> value) {}

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final List<FlowGauge> gauges = List.of(
            flag("broken", "Whether the flow's file is wrong", FlowStatus::broken),
            flag("failing", "Whether its last run failed", FlowStatus::failing),
            flag("held", "Whether changes await approval", FlowStatus::held),
            flag("overdue", "Whether a run has not ended long after it was due", FlowStatus::overdue),
            flag("paused", "Whether it is paused", FlowStatus::paused),
            flag("running", "Whether it is running", FlowStatus::running),
            gauge("parked.records", "Records that are parked", flow -> Optional.of(flow.parked())),
            gauge("waiting.events", "Events that are not done", flow -> Optional.of(flow.waitingEvents())),
            gauge(
                    "last.success.timestamp.seconds",
                    "When its last complete run began",
                    flow -> flow.lastSuccess().map(Instant::getEpochSecond)),
            gauge(
                    "next.run.timestamp.seconds",
                    "When its schedule wants a run",
                    flow -> flow.nextRun().map(Instant::getEpochSecond)));

    public Metrics(LongSupplier undeliveredAlerts) {
        Gauge.builder("hcm.alerts.undelivered", undeliveredAlerts::getAsLong)
                .description("Alerts that have yet to reach a recipient")
                .register(registry);
        new JvmMemoryMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
    }

    public void served(ServedRequest request) {
        Timer.builder("hcm.http.requests")
                .description("Requests that were answered")
                .tags("method", request.method(), "route", request.route(), "status", String.valueOf(request.status()))
                .register(registry)
                .record(request.elapsed());
    }

    public synchronized void ended(Job job) {
        String flow = job.flow().name();
        runs(flow, job.wasCancelled() ? STOPPED : ChangeJson.label(job.state())).increment();
        Timer.builder("hcm.run.duration")
                .description("How long runs took")
                .tag(FLOW, flow)
                .register(registry)
                .record(job.runMessages().receipts().stream()
                        .map(Receipt::elapsed)
                        .reduce(Duration.ZERO, Duration::plus));
        for (Receipt receipt : job.runMessages().receipts()) {
            OUTCOMES.forEach(
                    (outcome, count) -> records(flow, outcome).increment((double) count.applyAsLong(receipt.counts())));
        }
    }

    /** In Prometheus' text format. The series of any other flow are dropped. */
    public synchronized String scrape(List<FlowStatus> flows) {
        Set<String> names = flows.stream().map(FlowStatus::name).collect(Collectors.toSet());
        for (FlowGauge gauge : gauges) {
            gauge.rows()
                    .register(
                            flows.stream()
                                    .<MultiGauge.Row<?>>flatMap(flow -> gauge.value().apply(flow).stream()
                                            .map(value -> MultiGauge.Row.of(Tags.of(FLOW, flow.name()), value)))
                                    .toList(),
                            true);
        }
        registry.getMeters().stream()
                .filter(meter -> Optional.ofNullable(meter.getId().getTag(FLOW))
                        .filter(flow -> !names.contains(flow))
                        .isPresent())
                .forEach(registry::remove);
        // Prometheus sees no increase in a series that begins at 1, and would miss a flow's first failure.
        for (String flow : names) {
            STATUSES.forEach(status -> runs(flow, status));
            OUTCOMES.keySet().forEach(outcome -> records(flow, outcome));
        }
        return registry.scrape();
    }

    private Counter runs(String flow, String status) {
        return Counter.builder("hcm.runs")
                .description("Runs that have ended")
                .tags(FLOW, flow, "status", status)
                .register(registry);
    }

    private Counter records(String flow, String outcome) {
        return Counter.builder("hcm.records")
                .description("What became of the records that were read")
                .tags(FLOW, flow, "outcome", outcome)
                .register(registry);
    }

    private FlowGauge flag(String name, String description, Predicate<FlowStatus> holds) {
        return gauge(name, description, flow -> Optional.of(holds.test(flow) ? 1L : 0L));
    }

    private FlowGauge gauge(String name, String description, Function<FlowStatus, Optional<Long>> value) {
        return new FlowGauge(
                MultiGauge.builder("hcm.flow." + name).description(description).register(registry), value);
    }

    @Override
    public void close() {
        registry.close();
    }
}
