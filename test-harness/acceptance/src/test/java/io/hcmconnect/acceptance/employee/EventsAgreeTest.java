package io.hcmconnect.acceptance.employee;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.client.Changes;
import io.hcmconnect.engine.client.FeedCursor;
import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.changes.FeedRequest.PayPeriod;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.tenants.company.Company;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Over random histories, both tenants give the same events. A target that applies them ends each run with the company's
 * own hires, terminations and records.
 */
class EventsAgreeTest {
    private static final String SEEDS = "io.hcmconnect.acceptance.employee.VendorsAgreeTest#seeds";
    private static final int WORKERS = 31;
    private static final int RUNS = 4;

    private static final List<String> FIELDS = List.of(
            "status",
            "workerType",
            "lastName",
            "jobTitle",
            "departmentId",
            "managerId",
            "locationId",
            "hireDate",
            "terminationDate",
            "basePay");

    @ParameterizedTest
    @MethodSource(SEEDS)
    void dayByDay(long seed) {
        try (TwoTenants tenants = new TwoTenants(WORKERS, seed)) {
            RandomCareers careers = new RandomCareers(tenants.company, seed);
            Random random = new Random(seed);
            List<String> fields = new ArrayList<>(FIELDS);
            fields.addAll(List.of("department", "managerName"));
            List<Target> targets = Target.of(tenants, fields);
            for (int run = 0; run <= RUNS; run++) {
                careers.goOn();
                tenants.clock.advance(Duration.ofHours(1 + random.nextInt(90)));
                Truth truth = new Truth(tenants.company, true);
                Instant now = tenants.clock.instant();
                runAll(targets, Optional.empty(), truth, id -> truth.ownDay(id, now));
                tenants.clock.advance(Duration.ofHours(1));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(SEEDS)
    void periodByPeriod(long seed) {
        try (TwoTenants tenants = new TwoTenants(WORKERS, seed)) {
            RandomCareers careers = new RandomCareers(tenants.company, seed);
            Random random = new Random(seed);
            List<Target> targets = Target.of(tenants, FIELDS);
            for (int run = 0; run <= RUNS; run++) {
                careers.goOn();
                tenants.clock.advance(Duration.ofHours(1 + random.nextInt(120)));
                LocalDate today = LocalDate.ofInstant(tenants.clock.instant(), ZoneOffset.UTC);
                LocalDate monday = today.minusDays(today.getDayOfWeek().ordinal());
                Optional<PayPeriod> week = Optional.of(new PayPeriod(monday, monday.plusDays(6)));
                Truth truth = new Truth(tenants.company, false);
                Function<String, LocalDate> closing = id -> truth.closing(id, monday.plusDays(6));
                for (Change step : runAll(targets, week, truth, closing)) {
                    truth.assertStep(step);
                }
                tenants.clock.advance(Duration.ofMinutes(5));
                if (run == RUNS) {
                    assertThat(runAll(targets, week, truth, closing)).isEmpty();
                }
            }
        }
    }

    private static List<Change> runAll(
            List<Target> targets, Optional<PayPeriod> period, Truth truth, Function<String, LocalDate> dayOf) {
        List<List<Change>> changes = new ArrayList<>();
        for (Target target : targets) {
            changes.add(target.run(period, id -> truth.careers.of(id, dayOf.apply(id))));
            target.assertTrue(truth, dayOf, changes.get(changes.size() - 1));
        }
        List<Map<String, List<Change>>> byPerson = changes.stream()
                .map(all -> all.stream().collect(Collectors.groupingBy(Change::key)))
                .toList();
        changes.stream()
                .flatMap(List::stream)
                .map(Change::key)
                .forEach(id -> assertThat(byPerson.get(1).get(id))
                        .as("SuccessFactors against Workday")
                        .isEqualTo(byPerson.get(0).get(id)));
        return changes.get(0);
    }

    private static Map<String, String> texts(Change change) {
        Map<String, String> texts = new TreeMap<>();
        JsonTrees.read(change.record().orElseThrow())
                .properties()
                .forEach(field -> texts.put(field.getKey(), JsonTrees.text(field.getValue())));
        return texts;
    }

    private static final class Truth {
        private final Company company;
        private final boolean preHires;
        private final TrueCareers careers;
        private final Map<LocalDate, Map<String, Map<String, String>>> days = new HashMap<>();

        Truth(Company company, boolean preHires) {
            this.preHires = preHires;
            this.company = company;
            careers = new TrueCareers(company);
        }

        Map<String, Map<String, String>> on(LocalDate day) {
            return days.computeIfAbsent(day, absent -> new TrueEmployees(company, day, preHires).all());
        }

        Map<String, String> of(String id, LocalDate day) {
            return on(day).getOrDefault(id, Map.of());
        }

        /** In the zone of the day that has begun everywhere. */
        LocalDate ownDay(String id, Instant now) {
            LocalDate everywhere = LocalDate.ofInstant(now, ZoneOffset.ofHours(-12));
            return LocalDate.ofInstant(now, ZoneId.of(of(id, everywhere).getOrDefault("timeZone", "UTC")));
        }

        /** A termination belongs to the period of the last day. */
        LocalDate closing(String id, LocalDate lastDay) {
            LocalDate next = lastDay.plusDays(1);
            return careers.isEmployed(id, lastDay) && !careers.isEmployed(id, next) ? next : lastDay;
        }

        /** A step has the record of its day, or of the next where that is the first without work. */
        void assertStep(Change step) {
            if (step.record().isPresent() && step.effectiveDate().isPresent()) {
                LocalDate day = step.effectiveDate().get();
                assertThat(List.of(of(step.key(), day), of(step.key(), day.plusDays(1))))
                        .as("%s", step)
                        .anySatisfy(record -> assertThat(record).containsAllEntriesOf(texts(step)));
            }
        }
    }

    /** Keeps a record of each person, and the days on which they joined and left. */
    private static final class Target {
        private final HcmClient client;
        private final QueryBuilder query;
        private final Map<String, Map<String, String>> records = new TreeMap<>();
        private final Map<String, List<String>> milestones = new TreeMap<>();
        private FeedCursor cursor = FeedCursor.baseline();

        Target(HcmClient client, List<String> fields) {
            this.client = client;
            query = client.query("Employee")
                    .select(fields.toArray(String[]::new))
                    .onNotice(notice -> {});
        }

        static List<Target> of(TwoTenants tenants, List<String> fields) {
            return tenants.clients.stream()
                    .map(client -> new Target(client, fields))
                    .toList();
        }

        /**
         * @param atFirst gives a person's career so far, which a full read does not tell
         * @return the changes, without the records that come again unchanged
         */
        List<Change> run(Optional<PayPeriod> period, Function<String, List<String>> atFirst) {
            boolean first = cursor.equals(FeedCursor.baseline());
            List<Change> news = new ArrayList<>();
            try (Changes changes =
                    period.map(days -> query.changes(cursor, days)).orElseGet(() -> query.changes(cursor))) {
                changes.forEachRemaining(change -> {
                    Map<String, String> old = records.get(change.key());
                    records.compute(change.key(), (id, any) -> change.record().isEmpty() ? null : texts(change));
                    if (first) {
                        milestones.put(change.key(), new ArrayList<>(atFirst.apply(change.key())));
                    }
                    boolean same = Objects.equals(old, records.get(change.key()));
                    if (note(change) || !same || change.effectiveDate().isPresent()) {
                        news.add(change);
                    }
                });
                cursor = changes.cursor();
            }
            return news;
        }

        /** @return whether the change was about joining or leaving */
        private boolean note(Change change) {
            List<String> career = milestones.computeIfAbsent(change.key(), id -> new ArrayList<>());
            Change.Event event = change.event().orElse(Change.Event.CHANGE);
            Optional<Change.Undone> undone = change.undoes().filter(old -> isMilestone(old.event()));
            // In a period, a change can also correct the values of a first or last day that stays.
            undone.ifPresent(old -> assertThat(career.remove(old.event() + " " + old.effectiveDate()))
                    .as("%s undoes one of %s", change, career)
                    .isTrue());
            Optional<Change.Event> added = event == Change.Event.CHANGE
                    ? undone.map(Change.Undone::event)
                    : Optional.of(event).filter(Target::isMilestone);
            added.ifPresent(
                    what -> career.add(what + " " + change.effectiveDate().orElseThrow()));
            return undone.isPresent() || added.isPresent();
        }

        private static boolean isMilestone(Change.Event event) {
            return event == Change.Event.HIRE || event == Change.Event.REHIRE || event == Change.Event.TERMINATION;
        }

        void assertTrue(Truth truth, Function<String, LocalDate> dayOf, List<Change> changes) {
            List<String> ids = truth.company
                    .histories(truth.company.now())
                    .map(history -> history.identity().workerId())
                    .distinct()
                    .toList();
            for (String id : ids) {
                LocalDate day = dayOf.apply(id);
                List<String> career = truth.careers.of(id, day);
                String where = "%s of %s on %s, after %s"
                        .formatted(
                                id,
                                client.getClass().getSimpleName(),
                                day,
                                changes.stream()
                                        .filter(change -> change.key().equals(id))
                                        .toList());
                assertThat(milestones.getOrDefault(id, List.of()))
                        .as(where)
                        .containsExactlyInAnyOrderElementsOf(career);
                Map<String, String> record = truth.of(id, day);
                assertThat(records.containsKey(id)).as(where).isEqualTo(!record.isEmpty());
                records.getOrDefault(id, Map.of())
                        .forEach((field, value) ->
                                assertThat(value).as("%s of %s", field, where).isEqualTo(record.get(field)));
            }
        }
    }
}
