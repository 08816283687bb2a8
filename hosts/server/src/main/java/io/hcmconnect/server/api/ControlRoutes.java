package io.hcmconnect.server.api;

import io.hcmconnect.flows.endpoint.SentFiles;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.http.HttpFailure;
import io.hcmconnect.server.input.JsonFields;
import io.hcmconnect.server.input.WholeNumber;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.server.run.Job;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.Trigger;
import java.util.List;

/** Pausing a flow, stopping a job, and sending a kept file again. */
record ControlRoutes(Api api) {
    private record FileList(List<String> files) {}

    List<ApiRoute> routes() {
        return List.of(
                ApiRoute.json("PUT", "/api/flows/{flow}/pause", Role.OPERATOR, asked -> {
                    api.scheduler().pause(api.flow(asked), asked.user().name());
                    return FlowView.of(api.flow(asked), api);
                }),
                ApiRoute.json("DELETE", "/api/flows/{flow}/pause", Role.OPERATOR, asked -> {
                    api.scheduler().resume(api.flow(asked));
                    return FlowView.of(api.flow(asked), api);
                }),
                ApiRoute.of("DELETE", "/api/jobs/{job}", Role.OPERATOR, this::stop),
                ApiRoute.json("GET", "/api/runs/{run}/files", Role.OPERATOR, this::keptFiles),
                ApiRoute.json("POST", "/api/flows/{flow}/reissue", Role.OPERATOR, this::reissue));
    }

    private void stop(ApiRoute.Asked asked) {
        Job job = api.runner()
                .find(asked.variable())
                .orElseThrow(() -> RefusedException.notFound("job", asked.variable()));
        if (!api.runner().stop(job, asked.user().name())) {
            throw new HttpFailure(409, "The job has ended already.");
        }
        asked.call().answer(202, JobView.of(job));
    }

    private FileList keptFiles(ApiRoute.Asked asked) {
        long run = WholeNumber.parse("run", asked.variable(), 0, Long.MAX_VALUE);
        return new FileList(new SentFiles(api.store())
                .of(run, api.clock().instant()).stream()
                        .map(copy -> copy.label().path())
                        .toList());
    }

    private FileList reissue(ApiRoute.Asked asked) {
        JsonFields body = asked.call().body("run", "dryRun");
        long run = body.number("run", 1, Long.MAX_VALUE)
                .orElseThrow(() -> ConnectorException.invalid("Name in 'run' the run whose files are to go again."));
        return new FileList(api.resolver()
                .flow(api.flow(asked), api.clock())
                .reissue(api.store(), run, Trigger.request(asked.user().name()), body.flag("dryRun", false)));
    }
}
