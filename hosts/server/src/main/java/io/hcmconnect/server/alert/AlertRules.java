package io.hcmconnect.server.alert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.ReasonMask;
import io.hcmconnect.flows.RunAlert;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.run.Job;
import io.hcmconnect.server.run.JobRunner;
import io.hcmconnect.server.run.JobStore;
import io.hcmconnect.server.run.RunMessages.Waiting;
import io.hcmconnect.server.run.Timetable;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Decides which problems begin and which are over, for every channel alike. For one thread at a time. */
record AlertRules(
        AlertSettings settings,
        StateStore store,
        JobStore jobStore,
        JobRunner runner,
        Timetable timetable,
        Clock clock) {
    private static final int NAMED_PEOPLE = 20;
    private static final String WHOLE_FLOW = "";

    /** What only the passing of time, an edit or a run elsewhere brings about. */
    void review(FlowEntry flow) {
        jobStore.lastWorking(flow).ifPresent(file -> {
            Map<String, Long> open = jobStore.alerts().problems(file.name());
            open.forEach((kind, lastRun) -> {
                Problem problem = Problem.valueOf(kind);
                if (isOver(problem, flow, file.name(), lastRun)) {
                    problems(file).resolve(problem, subject -> true);
                }
            });
            // A broken file explains the delay, until the run that it held up has been made up for.
            if (open.containsKey(Problem.BROKEN.name()) || open.containsKey(Problem.OVERDUE.name())) {
                return;
            }
            if (flow.file().isEmpty() && hasWorkDue(file)) {
                raise(file, Problem.BROKEN, "A run is due, and cannot start. " + flow.problem());
            } else {
                delay(flow).ifPresent(text -> raise(file, Problem.OVERDUE, text));
            }
        });
    }

    void ended(Job job) {
        FlowFile file = job.flow().working();
        OpenProblems problems = problems(file);
        List<RunAlert> alerts = job.runMessages().alerts();
        for (RunAlert alert : alerts) {
            if (!raise(problems, job, alert) && alert.hasNewRecords()) {
                problems.post(alert.body());
            }
        }
        if (job.state() == Job.State.FAILED && alerts.stream().noneMatch(AlertRules::isFailure)) {
            raiseFailure(
                    problems,
                    job,
                    problems.alert("failed", "Failed. " + reason(job.failure().orElseThrow())));
        }
        reviewWaiting(problems, file, job.runMessages().waiting());
    }

    /** Why the flow is overdue, if it is. */
    Optional<String> delay(FlowEntry flow) {
        Instant now = clock.instant();
        Instant limit = now.minus(settings.overdueAfter());
        Optional<Duration> running =
                runner.current(flow).flatMap(job -> job.runMessages().elapsed());
        return running.map(now::minus)
                .filter(limit::isAfter)
                .map(began -> "The run that began at %s has not ended. Stop it if it hangs."
                        .formatted(began.truncatedTo(ChronoUnit.SECONDS)))
                .or(() -> flow.file()
                        .flatMap(timetable::dueSince)
                        .filter(limit::isAfter)
                        .map(due -> "The run that was due at %s has not %s."
                                .formatted(
                                        due.truncatedTo(ChronoUnit.SECONDS), running.isPresent() ? "ended" : "begun")));
    }

    private boolean isOver(Problem problem, FlowEntry flow, String name, long lastRun) {
        return switch (problem) {
            case BROKEN, OVERDUE -> flow.file().isPresent() && delay(flow).isEmpty();
            case FAILED -> timetable.hasWorkedSince(name, lastRun);
            case UNSENT ->
                jobStore.waiting(name, 1) == 0
                        && store.runs(name, Long.MAX_VALUE, 1).stream()
                                .anyMatch(last -> last.run() > lastRun && last.status() == Receipt.Status.COMPLETE);
            case HELD -> store.awaitingApproval(name).isEmpty();
            // Only a run finds out whether anybody still waits.
            case WAITING -> false;
        };
    }

    private boolean hasWorkDue(FlowFile file) {
        return timetable.dueSince(file).isPresent()
                || (timetable.pause(file.name()).isEmpty() && jobStore.waiting(file.name(), 0) > 0);
    }

    private void raise(FlowFile file, Problem problem, String text) {
        OpenProblems problems = problems(file);
        problems.raise(problem, WHOLE_FLOW, problems.alert(problem.label(), text));
    }

    /** Says whether people are told of it. */
    private boolean raise(OpenProblems problems, Job job, RunAlert alert) {
        if (isFailure(alert)) {
            return raiseFailure(problems, job, alert.body());
        } else if (alert.receipt().status() == Receipt.Status.HELD) {
            return problems.raise(Problem.HELD, WHOLE_FLOW, alert.body());
        }
        return job.request()
                .event()
                .filter(event -> problems.raise(Problem.UNSENT, "event " + event.id(), alert.body()))
                .isPresent();
    }

    /** An outage that turns into a failure which needs a person is told again, since it is no longer tried again. */
    private boolean raiseFailure(OpenProblems problems, Job job, ObjectNode alert) {
        if (job.wasCancelled()) {
            return false;
        }
        RunRequest request = job.request();
        boolean whole = request.movesWatermark() && request.parameters().isEmpty();
        ObjectNode body = alert.deepCopy();
        timetable.retryAt(job.flow().working()).filter(any -> whole).ifPresent(time -> {
            String when = time.truncatedTo(ChronoUnit.SECONDS).toString();
            body.put("retryAt", when).put("text", alert.path("text").asText() + " It is tried again at " + when + ".");
        });
        return problems.raise(
                whole ? Problem.FAILED : Problem.UNSENT, job.mayWorkLater() ? "passing" : "lasting", body);
    }

    /** The subject is the date and the key, so somebody whose start is put off is told of again on the new day. */
    private void reviewWaiting(OpenProblems problems, FlowFile file, List<Waiting> waiting) {
        LocalDate today = LocalDate.ofInstant(clock.instant(), file.zone());
        Map<String, Waiting> late = new TreeMap<>();
        waiting.stream()
                .filter(one -> !one.date().isAfter(today))
                .forEach(one -> late.put(one.date() + " " + one.record().key(), one));
        if (!late.isEmpty()) {
            problems.raise(
                    Problem.WAITING,
                    List.copyOf(late.keySet()),
                    fresh ->
                            waitingAlert(problems, fresh.stream().map(late::get).toList()));
        }
        problems.resolve(Problem.WAITING, subject -> {
            String key = subject.substring(subject.indexOf(' ') + 1);
            return store.why(file.name(), key).stream()
                    .noneMatch(state -> state.key().equals(key) && state.status() == KeyState.Status.WAITING);
        });
    }

    private static JsonNode waitingAlert(OpenProblems problems, List<Waiting> people) {
        List<Waiting> named = people.stream().limit(NAMED_PEOPLE).toList();
        String names = named.stream()
                .map(one -> one.record().name() + " (" + one.date() + ")")
                .collect(Collectors.joining(", "));
        int others = people.size() - named.size();
        ObjectNode alert = problems.alert(
                Problem.WAITING.label(),
                "These still wait for 'waitUntil' to hold, and their date has come: " + names
                        + (others > 0 ? " and " + others + " more." : "."));
        ArrayNode list = alert.putArray("waiting");
        named.forEach(one -> list.addObject()
                .put("key", one.record().key())
                .put("employeeId", one.record().employeeId().orElse(null))
                .put("date", one.date().toString()));
        return alert;
    }

    private static boolean isFailure(RunAlert alert) {
        return alert.receipt().status() == Receipt.Status.FAILED;
    }

    /** For a failure that left no receipt. */
    private static String reason(Throwable failure) {
        return failure instanceof RuntimeException known
                ? new ReasonMask(() -> Structure.EMPTY).ofRun(known)
                : failure.getClass().getName();
    }

    private OpenProblems problems(FlowFile file) {
        return new OpenProblems(
                jobStore.alerts(),
                file.name(),
                settings.channels(file),
                timetable.lastRun(file.name()),
                clock.instant());
    }
}
