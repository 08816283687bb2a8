package io.hcmconnect.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.flows.definition.EventStart;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.folder.FolderSnapshot;
import io.hcmconnect.server.http.HttpFailure;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.server.run.StoredEvent;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.event.EventDecoder;
import io.hcmconnect.spi.event.PushedEvent;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A flow's inbox. */
record EventRoutes(Api api) {
    private static final String PATH = "/api/flows/{flow}/events";

    private record EventList(List<EventView> events) {}

    private record EventView(
            String id,
            String type,
            Instant received,
            String sender,
            String state,
            int attempts,
            Optional<LocalDate> effectiveDate,
            Optional<Instant> nextAttempt,
            @OmitIfEmpty Optional<String> problem,
            Map<String, String> keys) {}

    List<ApiRoute> routes() {
        return List.of(
                ApiRoute.of("POST", PATH, Role.SENDER, this::receive),
                ApiRoute.json("GET", PATH, Role.OPERATOR, this::list),
                ApiRoute.of("DELETE", PATH, Role.OPERATOR, this::dismiss));
    }

    private void receive(ApiRoute.Asked asked) {
        FlowFile flow = receiver(asked.variable());
        if (flow.on().isEmpty() || flow.query().isEmpty()) {
            throw new HttpFailure(409, "The flow " + flow.name() + " does not run on events.");
        }
        byte[] body = asked.call().bytes();
        EventDecoder.Reply reply = api.connections()
                .with(flow.query().get().connection().text(), connection -> {
                    EventDecoder decoder = connection
                            .events()
                            .orElseThrow(() -> new HttpFailure(409, "The flow's source pushes no events."));
                    try {
                        store(flow, decoder.decode(new ByteArrayInputStream(body)), asked);
                        return decoder.accepted();
                    } catch (ConnectorException e) {
                        return decoder.refused(String.valueOf(e.getMessage()));
                    }
                });
        asked.call().answer(reply.status(), reply.contentType(), reply.body().getBytes(UTF_8));
    }

    /** A sender may never try again, so events are taken at a flow's former address, and while its file is being mended. */
    private FlowFile receiver(String id) {
        FolderSnapshot contents = api.contents();
        FlowEntry entry = contents.find(id)
                .or(() -> api.jobStore().flowThatHad(id).map(contents::idOf).flatMap(contents::find))
                .orElseThrow(() -> RefusedException.notFound("flow", id));
        return api.jobStore().lastWorking(entry).orElseGet(entry::working);
    }

    /** An event that the flow would not act on is refused, so that it shows in the sender's log. */
    private void store(FlowFile flow, List<PushedEvent> events, ApiRoute.Asked asked) {
        EventStart on = flow.on().orElseThrow();
        for (PushedEvent event : events) {
            if (!on.matches(event)) {
                throw ConnectorException.invalid(
                        "The flow runs on %s, and not on %s.".formatted(String.join(", ", on.types()), event.type()));
            }
        }
        // The flow may have been renamed while the events were read. Under this lock it cannot be.
        synchronized (api.jobStore()) {
            api.jobStore()
                    .receive(
                            receiver(asked.variable()).name(),
                            events,
                            asked.user().name(),
                            api.clock().instant());
        }
        api.scheduler().wake();
    }

    private void dismiss(ApiRoute.Asked asked) {
        String id = asked.call().required("id");
        if (!api.scheduler().dismiss(api.flow(asked), id, asked.user().name())) {
            throw RefusedException.notFound("waiting event", id);
        }
        asked.call().answerEmpty(204);
    }

    private EventList list(ApiRoute.Asked asked) {
        return new EventList(
                api.jobStore().events(api.flow(asked).name(), asked.call().limit()).stream()
                        .map(EventRoutes::view)
                        .toList());
    }

    private static EventView view(StoredEvent stored) {
        PushedEvent event = stored.event();
        return new EventView(
                event.id(),
                event.type(),
                stored.received(),
                stored.sender(),
                stored.due().isPresent() ? "waiting" : stored.isDismissed() ? "given-up" : "done",
                stored.attempts(),
                event.effectiveDate(),
                stored.due(),
                stored.problem(),
                new TreeMap<>(event.keys()));
    }
}
