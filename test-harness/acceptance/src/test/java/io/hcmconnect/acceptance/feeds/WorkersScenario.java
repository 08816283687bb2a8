package io.hcmconnect.acceptance.feeds;

import static io.hcmconnect.spi.query.Filter.field;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Employment;
import io.hcmconnect.tenants.company.Event;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.company.Worker;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** {@code Get_Workers} under one of several filters, with or without a look-ahead, or for chosen events. */
final class WorkersScenario implements Scenario {
    static final ZoneId PACIFIC = ZoneId.of("America/Los_Angeles");
    private static final Set<Change.Event> STARTS =
            Set.of(Change.Event.HIRE, Change.Event.REHIRE, Change.Event.RESCINDED);
    private static final Set<Change.Event> ENDS =
            Set.of(Change.Event.TERMINATION, Change.Event.POSTPONED, Change.Event.RESCINDED);

    private static final Selection EVERYBODY = new Selection(Filter.all(), worker -> true);

    private record Selection(Filter filter, Predicate<Worker> matches) {}

    /** A worker's standing at a check, the milestones in effect, and how much the target had been told by then. */
    private record Seen(Employment.Status status, List<Transaction> milestones, int told) {
        static final Seen UNHIRED = new Seen(Employment.Status.FUTURE_HIRE, List.of(), 0);
    }

    private final Selection selection;
    private final int lookAheadDays;
    private final Query query;
    private final Map<Integer, Seen> lastSeen = new HashMap<>();
    private final Set<Change.Event> events;
    private Instant firstCheck = Instant.MAX;

    /** @param events empty for all */
    WorkersScenario(Random random, Company company, Set<Change.Event> events) {
        this.events = events;
        selection = events.isEmpty() ? selection(random, company) : EVERYBODY;
        lookAheadDays = events.isEmpty() && random.nextInt(3) == 0 ? 7 : -1;
        Query plain = Query.of(random.nextInt(4) == 0 ? "Staffing/Get_Workers" : "Get_Workers")
                .withSelect(List.of("legalLastName", "workEmail", "jobTitle", "hireDate", "active", "terminationDate"))
                .withFilter(selection.filter())
                .withPageSize(random.nextInt(4) == 0 ? 6 : 100);
        query = lookAheadDays < 0 ? plain : plain.withOption("lookAheadDays", String.valueOf(lookAheadDays));
    }

    private static Selection selection(Random random, Company company) {
        List<Organisation.Department> departments = Organisation.DEPARTMENTS.subList(1, 5);
        List<String> ids = company.histories(company.now())
                .map(worker -> worker.identity().workerId())
                .toList();
        return switch (random.nextInt(6)) {
            case 0 ->
                new Selection(
                        field("Exclude_Inactive_Workers").eq(true),
                        worker -> worker.employment().active());
            case 1, 2 ->
                new Selection(
                        field("Organization_Reference/Organization_Reference_ID")
                                .in(departments.stream()
                                        .map(Organisation.Department::code)
                                        .toList()),
                        worker -> worker.job() != null
                                && departments.contains(worker.job().department()));
            case 3 ->
                new Selection(
                        field("Employee_ID").in(ids),
                        worker -> !worker.identity().contractor()
                                && ids.contains(worker.identity().workerId()));
            default -> EVERYBODY;
        };
    }

    @Override
    public FeedRequest request() {
        return new FeedRequest(query, Optional.empty(), events);
    }

    @Override
    public Map<String, JsonNode> truth(History history, Instant now) {
        Worker worker = history.on(LocalDate.ofInstant(now, PACIFIC));
        Employment employment = worker.employment();
        ObjectNode record = JsonTrees.object()
                .put("legalLastName", worker.personal().lastName())
                .put("hireDate", employment.hireDate().toString())
                .put("active", employment.active());
        worker.emails().of(Fact.Usage.BUSINESS).ifPresent(email -> record.put("workEmail", email.address()));
        Optional.ofNullable(worker.job()).ifPresent(job -> record.put("jobTitle", job.title()));
        Optional.ofNullable(employment.terminationDate())
                .ifPresent(day -> record.put("terminationDate", day.toString()));
        return selection.matches().test(worker) ? Map.of(history.identity().wid(), record) : Map.of();
    }

    @Override
    public void check(History worker, Instant now, List<Change> told) {
        firstCheck = Collections.min(List.of(firstCheck, now));
        // A slow run that began yesterday knows nothing of today.
        LocalDate today = LocalDate.ofInstant(now, PACIFIC);
        if (!today.equals(LocalDate.ofInstant(now.minus(Duration.ofHours(2)), PACIFIC))) {
            return;
        }
        if (selection.filter().equals(Filter.all())) {
            checkEvents(worker, today, told);
        }
        if (lookAheadDays >= 0) {
            checkAnnouncements(
                    worker,
                    today,
                    told.stream()
                            .filter(change -> change.kind() == Change.Kind.ANNOUNCEMENT)
                            .toList());
        }
    }

    private void checkEvents(History worker, LocalDate today, List<Change> told) {
        List<Transaction> inEffect = Life.milestones(worker).stream()
                .filter(milestone -> worker.effectiveDateOf(milestone)
                        .isBefore(milestone.event() == Event.TERMINATION ? today : today.plusDays(1)))
                .toList();
        Seen now = new Seen(worker.employmentOn(today).status(), inEffect, told.size());
        Seen before = lastSeen.put(worker.identity().index(), now);
        if (before == null && worker.transactions().get(0).entered().isAfter(firstCheck)) {
            before = Seen.UNHIRED;
        }
        boolean visible = worker.transactions().stream()
                .allMatch(entry -> entry.logged()
                        && entry.committed().isBefore(entry.entered().plusSeconds(900)));
        if (before != null && visible) {
            List<Change> since = told.subList(before.told(), told.size()).stream()
                    .filter(change -> change.kind() == Change.Kind.UPSERT)
                    .toList();
            checkMilestones(worker, before, now, since);
            if (events.isEmpty()) {
                checkStanding(worker, before.status(), now.status(), since);
            } else {
                assertThat(since.stream().flatMap(change -> change.event().stream()))
                        .as("the event of worker %d", worker.identity().index())
                        .isSubsetOf(events);
            }
        }
    }

    /** Each hire, termination and rehire since the last check has arrived, in order. Only a moved one may lack its day. */
    private void checkMilestones(History worker, Seen before, Seen now, List<Change> since) {
        Iterator<Change> arrived = since.iterator();
        for (Transaction milestone : now.milestones()) {
            Change.Event event = Change.Event.valueOf(milestone.event().name());
            if (before.milestones().contains(milestone) || !(events.isEmpty() || events.contains(event))) {
                continue;
            }
            boolean moved = !worker.amendmentsOf(milestone).isEmpty();
            boolean found = false;
            while (!found && arrived.hasNext()) {
                Change change = arrived.next();
                found = change.event().equals(Optional.of(event))
                        && (moved || change.effectiveDate().equals(Optional.of(milestone.effective())));
            }
            assertThat(found)
                    .as("the event of worker %d's %s #%d", worker.identity().index(), event, milestone.number())
                    .isTrue();
        }
    }

    /** Whoever has started or left since the last check came with an event that says so, be it a rescind. */
    private static void checkStanding(
            History worker, Employment.Status before, Employment.Status now, List<Change> since) {
        if ((before == Employment.Status.ACTIVE) != (now == Employment.Status.ACTIVE)) {
            assertThat(since)
                    .as(
                            "the event of worker %d, who went from %s to %s",
                            worker.identity().index(), before, now)
                    .anyMatch(change -> change.event()
                            .filter((now == Employment.Status.ACTIVE ? STARTS : ENDS)::contains)
                            .isPresent());
        }
    }

    /** All that is due has been announced, and the last word is not of something that will never happen. */
    private void checkAnnouncements(History worker, LocalDate today, List<Change> told) {
        List<Transaction> milestones = Life.milestones(worker);
        for (Transaction milestone : milestones) {
            LocalDate day = worker.effectiveDateOf(milestone);
            boolean coming = day.isAfter(today) || (day.equals(today) && milestone.event() == Event.TERMINATION);
            if (coming
                    && !day.isAfter(today.plusDays(lookAheadDays))
                    && selection.matches().test(worker.on(day))) {
                assertThat(told.stream()
                                .filter(change -> change.effectiveDate().equals(Optional.of(day)))
                                .reduce((first, last) -> last)
                                .flatMap(Change::event)
                                .map(Enum::name)
                                .orElse("nothing"))
                        .as(
                                "the announcement of worker %d for %s",
                                worker.identity().index(), day)
                        .isIn(milestone.event().name(), "POSTPONED");
            }
        }
        told.stream()
                .reduce((first, last) -> last)
                .filter(last -> !last.event().equals(Optional.of(Change.Event.RESCINDED))
                        && !last.event().equals(Optional.of(Change.Event.POSTPONED)))
                .filter(last -> last.effectiveDate().orElseThrow().isAfter(today))
                .ifPresent(last -> {
                    LocalDate day = last.effectiveDate().orElseThrow();
                    boolean leaves = last.event().orElseThrow() == Change.Event.TERMINATION;
                    assertThat(worker.employmentOn(leaves ? day.plusDays(1) : day)
                                                    .active()
                                            != leaves
                                    || milestones.stream()
                                            .anyMatch(milestone -> worker.effectiveDateOf(milestone)
                                                    .equals(day)))
                            .as(
                                    "that worker %d's %s on %s stands",
                                    worker.identity().index(), last.event().orElseThrow(), day)
                            .isTrue();
                });
    }
}
