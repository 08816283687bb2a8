package io.hcmconnect.acceptance;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Employment;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Slice;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.company.Worker;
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

/** Edits some of a company's workers at random, and says what is true of them. No connector has a part in that. */
final class JoinersAndLeavers {
    private final Company company;
    private final Random random;
    private final List<Integer> workers = new ArrayList<>(List.of(14, 15, 16, 17, 18, 19));
    private final Map<Integer, Transaction> latest = new HashMap<>();

    JoinersAndLeavers(Company company, Random random) {
        this.company = company;
        this.random = random;
    }

    /** Each entry lies after the worker's others, as a real service demands. It may be past or future. */
    void edit() {
        LocalDate today = LocalDate.ofInstant(company.now(), ZoneOffset.UTC);
        for (int worker : workers) {
            Transaction last = latest.get(worker);
            LocalDate drawn = today.plusDays(random.nextInt(12) - 7L);
            LocalDate day = last == null || drawn.isAfter(last.effective().plusDays(2))
                    ? drawn
                    : last.effective().plusDays(3);
            Worker then = company.worker(worker, day);
            Fact.Job job = Objects.requireNonNull(then.job());
            int choice = random.nextInt(6);
            if (choice == 0
                    && last != null
                    && last.number() > 0
                    && company.history(worker).orElseThrow().amendmentsOf(last).isEmpty()) {
                company.edit().rescind(last);
            } else if (!then.employment().active()) {
                latest.put(
                        worker,
                        choice % 2 == 0
                                ? company.edit().rehire(worker, day)
                                : company.edit().rehireOnNewEmployment(worker, day));
            } else if (choice <= 2) {
                latest.put(worker, company.edit().terminate(worker, day));
            } else if (choice == 3) {
                latest.put(worker, company.edit().transferAbroad(worker, day, job.location()));
            } else {
                latest.put(worker, company.edit().change(worker, day, job.withTitle("Title" + random.nextInt(100))));
            }
        }
        Transaction hire = company.edit().hire(today.plusDays(random.nextInt(6) - 3L));
        workers.add(hire.worker());
        latest.put(hire.worker(), hire);
    }

    /** The hires, rehires and terminations that have happened now, and had not at an earlier moment. */
    List<String> joinersAndLeaversSince(Instant then) {
        List<String> events = new ArrayList<>(happened(company.now()));
        events.removeAll(happened(then));
        return events;
    }

    private List<String> happened(Instant moment) {
        List<String> events = new ArrayList<>();
        workers.stream()
                .flatMap(worker -> company.history(worker, moment).stream())
                .forEach(history -> {
                    LocalDate today = ownDay(history, moment);
                    for (LocalDate day = company.startDay(); !day.isAfter(today); day = day.plusDays(1)) {
                        Employment now = history.employmentOn(day);
                        if (now.active()
                                != history.employmentOn(day.minusDays(1)).active()) {
                            String event = now.active()
                                    ? (now.rehired() ? "rehire " : "hire ") + day
                                    : "termination " + day.minusDays(1);
                            events.add(history.identity().workerId() + " " + event);
                        }
                    }
                });
        return events;
    }

    /** Whether each who has started is active, and their title: on their own day, or at the close of a period. */
    Map<String, String> records(Optional<LocalDate> periodEnd) {
        Map<String, String> records = new HashMap<>();
        for (int index : workers) {
            History history = company.history(index).orElseThrow();
            LocalDate day = periodEnd.orElseGet(() -> ownDay(history, company.now()));
            Worker worker = history.on(day);
            boolean active = worker.employment().active()
                    && (periodEnd.isEmpty()
                            || history.employmentOn(day.plusDays(1)).active());
            if (worker.job() != null) {
                records.put(
                        worker.identity().workerId(),
                        "{active:%s,jobTitle:%s}".formatted(active, worker.job().title()));
            }
        }
        return records;
    }

    private static LocalDate ownDay(History history, Instant moment) {
        Fact.Job job = Objects.requireNonNull(history.on(Slice.OPEN_END).job());
        return LocalDate.ofInstant(moment, ZoneId.of(job.location().timeZone()));
    }
}
