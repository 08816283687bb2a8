package io.hcmconnect.server.api;

import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.http.HttpFailure;
import io.hcmconnect.server.input.JsonFields;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.server.run.Job;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.Trigger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs that people and applications ask for. */
record TriggerRoutes(Api api) {
    private static final Map<String, RunRequest.Mode> MODES = Map.of(
            "run",
            RunRequest.Mode.RUN,
            "reconcile",
            RunRequest.Mode.RECONCILE,
            "send-all",
            RunRequest.Mode.SEND_ALL,
            "new-baseline",
            RunRequest.Mode.NEW_BASELINE);

    List<ApiRoute> routes() {
        return List.of(
                ApiRoute.of("POST", "/api/flows/{flow}/runs", Role.OPERATOR, this::run),
                ApiRoute.of("POST", "/api/flows/{flow}/resend", Role.OPERATOR, this::resend),
                ApiRoute.of("POST", "/api/flows/{flow}/retry", Role.OPERATOR, this::retry),
                ApiRoute.json(
                        "GET",
                        "/api/jobs/{job}",
                        Role.OPERATOR,
                        asked -> JobView.of(api.runner()
                                .find(asked.variable())
                                .orElseThrow(() -> RefusedException.notFound("job", asked.variable())))));
    }

    private void run(ApiRoute.Asked asked) {
        JsonFields body = asked.call().body("mode", "approve", "reason", "params", "wait");
        RunRequest.Mode mode = Optional.ofNullable(MODES.get(body.text("mode").orElse("run")))
                .orElseThrow(() -> ConnectorException.invalid("'mode' is run, reconcile, send-all or new-baseline."));
        start(asked, body, trigger -> RunRequest.of(mode, trigger), job -> {
            if (!api.runner().startIfIdle(job)) {
                throw new HttpFailure(409, "The flow is running. Wait for it to end.");
            }
        });
    }

    private void resend(ApiRoute.Asked asked) {
        JsonFields body = asked.call().body("ids", "approve", "reason", "params", "wait");
        List<String> ids = body.texts("ids");
        if (ids.stream().allMatch(String::isBlank)) {
            throw ConnectorException.invalid(
                    "Name at least one employee in 'ids'. An empty list does not mean everyone.");
        }
        start(asked, body, trigger -> RunRequest.resend(ids, trigger), api.runner()::queue);
    }

    private void retry(ApiRoute.Asked asked) {
        start(
                asked,
                asked.call().body("approve", "reason", "params", "wait"),
                trigger -> RunRequest.of(RunRequest.Mode.RETRY, trigger),
                job -> {
                    api.runner().queue(job);
                    api.jobStore().makeDueNow(job.flow().name(), api.clock().instant());
                });
    }

    private void requireHeld(FlowEntry flow, long run) {
        if (api.store()
                .run(run)
                .filter(receipt -> receipt.name().equals(flow.name()) && receipt.status() == Receipt.Status.HELD)
                .isEmpty()) {
            throw ConnectorException.invalid("Run %d is not a held run of this flow.".formatted(run));
        }
    }

    private void start(
            ApiRoute.Asked asked, JsonFields body, Function<Trigger, RunRequest> kind, Consumer<Job> starter) {
        boolean wait = body.flag("wait", true);
        FlowEntry flow = api.flow(asked);
        Optional<Long> approved = body.number("approve", 1, Long.MAX_VALUE);
        approved.ifPresent(run -> requireHeld(flow, run));
        String caller = asked.user().name();
        RunRequest request = approved.map(
                        run -> kind.apply(Trigger.approval(caller)).approving(run))
                .orElseGet(() -> kind.apply(Trigger.request(caller)));
        Map<String, String> parameters = body.values("params");
        if (!parameters.isEmpty()) {
            // A caller's slip is no failure of the flow: it leaves no receipt, and calls no webhook.
            api.resolver().flow(flow, api.clock()).check(parameters);
        }
        if (wait) {
            Job job = new Job(flow, request.withParameters(parameters), ended -> {});
            starter.accept(job);
            job.await();
            answer(
                    asked,
                    job,
                    job.failure().map(ErrorResponses::status).orElse(job.state() == Job.State.PARKED ? 207 : 200));
        } else {
            answer(asked, api.scheduler().submit(flow, request.withParameters(parameters), starter), 202);
        }
    }

    private static void answer(ApiRoute.Asked asked, Job job, int status) {
        asked.call().setHeader("Location", "/api/jobs/" + job.id());
        asked.call().answer(status, JobView.of(job));
    }
}
