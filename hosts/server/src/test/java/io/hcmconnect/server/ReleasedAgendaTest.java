package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** The agenda in {@code released/} was written by the code of release b6b1494. Never write it again. */
class ReleasedAgendaTest extends Served {
    private static final String EVENTS = "/api/flows/staff/events";

    @Test
    void itsScheduleEventsRequestAndLastWorkingFileAllCarryOn() throws IOException {
        stop();
        try (InputStream released =
                Objects.requireNonNull(getClass().getResourceAsStream("/released/state.db-agenda"))) {
            Files.copy(released, folder.resolve(".hcm/state.db-agenda"), StandardCopyOption.REPLACE_EXISTING);
        }
        write("staff.yaml", "source: [\n");
        start();

        // The flow's file is broken, so only the agenda's copy can say that it takes this event.
        sender.send("POST", EVENTS, "done hire 001").is(200);
        Client.Answer events = operator.get(EVENTS);
        assertThat(events.each("/events", "/id")).containsExactly("new", "stuck", "dismissed", "done");
        assertThat(events.each("/events", "/attempts")).containsExactly("0", "1", "0", "1");
        assertThat(events.each("/events", "/problem"))
                .containsExactly("", "The tenant is down.", "Dismissed by operator.", "");

        write("staff.yaml", """
                name: staff
                timeZone: Europe/Berlin
                schedule: 0 6 * * *
                on: [hire]
                params: {suffix: x}
                source: {connection: hr.yaml, object: Person}
                map: {id: id, name: name + params.suffix}
                target: {rest: connections/crm.yaml, method: PUT, path: "people/{id}"}
                """);
        settle();

        Client.Answer flow = operator.get("/api/flows/staff");
        assertThat(flow.each("/recent", "/trigger")).containsExactly("request", "schedule", "event", "event");
        assertThat(flow.at("/recent/0/caller")).isEqualTo("builder");
        assertThat(sent.get(0)).contains("people/002", "</b>!");
        assertThat(flow.at("/waitingEvents")).isEqualTo("0");
        assertThat(flow.at("/nextRun")).isEqualTo("2026-03-11T05:00:00Z");
    }
}
