package io.hcmconnect.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.monitor.Metrics;
import io.hcmconnect.sync.state.Receipt;
import java.util.List;

/** What Prometheus scrapes. */
record MetricsRoutes(Api api) {
    List<ApiRoute> routes() {
        return List.of(ApiRoute.of("GET", "/metrics", Role.OPERATOR, asked -> {
            String text = api.metrics()
                    .scrape(api.contents().flows().stream().map(this::status).toList());
            asked.call().answer(200, Metrics.CONTENT_TYPE, text.getBytes(UTF_8));
        }));
    }

    private Metrics.FlowStatus status(FlowEntry flow) {
        FlowView view = FlowView.of(flow, api);
        String name = api.jobStore().nameOf(flow);
        return new Metrics.FlowStatus(
                name,
                flow.file().isEmpty(),
                view.failedRun().isPresent(),
                view.heldRun().isPresent(),
                view.overdue(),
                view.paused().isPresent(),
                view.job().isPresent(),
                view.parked(),
                view.waitingEvents(),
                api.store().lastSuccess(name).map(Receipt::started),
                view.nextRun());
    }
}
