package io.hcmconnect.server.api;

import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.http.Body;
import io.hcmconnect.server.http.HttpFailure;
import io.hcmconnect.server.run.Job;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.Trigger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs that people and applications ask for. */
record TriggerRoutes(Api api) {
    private static final Map<String, RunRequest.Mode> MODES = Map.of(
            "run",
            RunRequest.Mode.RUN,
            "reconcile",
            RunRequest.Mode.RECONCILE,
            "new-baseline",
            RunRequest.Mode.NEW_BASELINE);

    List<Route> routes() {
        return List.of(
                Route.of("POST", "/api/flows/{flow}/runs", Role.OPERATOR, this::run),
                Route.of("POST", "/api/flows/{flow}/resend", Role.OPERATOR, this::resend),
                Route.of("POST", "/api/flows/{flow}/retry", Role.OPERATOR, this::retry),
                Route.json(
                        "GET",
                        "/api/jobs/{job}",
                        Role.OPERATOR,
                        asked -> Views.job(api.runner()
                                .find(asked.variable())
                                .orElseThrow(() -> HttpFailure.notFound("job", asked.variable())))));
    }

    private void run(Route.Asked asked) {
        Body body = asked.call().body("mode", "params", "wait");
        RunRequest.Mode mode = Optional.ofNullable(MODES.get(body.text("mode").orElse("run")))
                .orElseThrow(() -> ConnectorException.invalid("'mode' is run, reconcile or new-baseline."));
        start(asked, body, RunRequest.of(mode, trigger(asked)), job -> {
            if (!api.runner().startIfIdle(job)) {
                throw new HttpFailure(409, "The flow is running. Wait for it to end.");
            }
        });
    }

    private void resend(Route.Asked asked) {
        Body body = asked.call().body("ids", "params", "wait");
        List<String> ids = body.texts("ids");
        if (ids.stream().allMatch(String::isBlank)) {
            throw ConnectorException.invalid(
                    "Name at least one employee in 'ids'. An empty list does not mean everyone.");
        }
        start(asked, body, RunRequest.resend(ids, trigger(asked)), api.runner()::queue);
    }

    private void retry(Route.Asked asked) {
        start(asked, asked.call().body("params", "wait"), RunRequest.of(RunRequest.Mode.RETRY, trigger(asked)), job -> {
            api.runner().queue(job);
            api.agenda().hurry(job.flow().name(), api.clock().instant());
        });
    }

    private static Trigger trigger(Route.Asked asked) {
        return Trigger.request(asked.user().name());
    }

    private void start(Route.Asked asked, Body body, RunRequest request, Consumer<Job> starter) {
        boolean wait = body.flag("wait", true);
        FlowEntry flow = api.flow(asked);
        Map<String, String> parameters = body.values("params");
        if (!parameters.isEmpty()) {
            // A caller's slip is no failure of the flow: it leaves no receipt, and calls no webhook.
            api.bounds().flow(flow, api.clock()).check(parameters);
        }
        if (wait) {
            Job job = new Job(flow, request.withParameters(parameters), ended -> {});
            starter.accept(job);
            job.await();
            answer(asked, job, job.failure().map(Failures::status).orElse(job.state() == Job.State.PARKED ? 207 : 200));
        } else {
            answer(asked, api.scheduler().promise(flow, request.withParameters(parameters), starter), 202);
        }
    }

    private static void answer(Route.Asked asked, Job job, int status) {
        asked.call().setHeader("Location", "/api/jobs/" + job.id());
        asked.call().answer(status, Views.job(job));
    }
}
