package io.hcmconnect.acceptance.employee;

import static java.util.Objects.requireNonNull;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Editor;
import io.hcmconnect.tenants.company.Employment;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.company.Slice;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.company.Worker;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** Gives everybody a seeded run of events, from some months before today to some after. */
final class RandomCareers {
    /** Long-serving managers, a contractor who has been converted, and two who may be. */
    private static final List<Integer> MANAGERS = List.of(0, 10, 20, 5, 7, 27);

    private final Company company;
    private final Editor edit;
    private final Random random;
    private final List<LocalDate> eventDays = new ArrayList<>();
    private final Map<Integer, Transaction> latest = new HashMap<>();

    RandomCareers(Company company, long seed) {
        this.company = company;
        this.edit = company.edit();
        this.random = new Random(seed);
    }

    /** @return the day on which each event takes effect */
    List<LocalDate> enter() {
        LocalDate today = company.startDay();
        for (int i = 0; i < 3; i++) {
            Transaction hire = i == 0 ? edit.hireContractor(near(today)) : edit.hire(near(today));
            if (i == 2) {
                amend(hire);
            }
        }
        edit.rename(pick(Organisation.DEPARTMENTS.subList(0, 3)), near(today), "Renamed & Co");
        // This includes the employees that conversions add.
        for (int worker = 1; worker < company.size(); worker++) {
            live(worker);
        }
        return eventDays;
    }

    /** Enters one more event for some, within days of today, or amends the last that was entered so. */
    void goOn() {
        LocalDate today = LocalDate.ofInstant(company.now(), ZoneOffset.UTC);
        latest.put(company.size(), hire(today.plusDays(random.nextInt(9) - 4L)));
        if (random.nextInt(3) == 0) {
            edit.rename(pick(Organisation.DEPARTMENTS.subList(0, 3)), today.plusDays(1), "Unit " + random.nextInt(99));
        }
        int workers = company.size() - 1;
        for (int index = 1; index < workers; index++) {
            LocalDate day = Collections.max(List.of(
                    today.plusDays(random.nextInt(14) - 8L),
                    lastEffective(index).plusDays(3)));
            int choice = random.nextInt(6);
            if (choice == 0 && latest.containsKey(index)) {
                amend(latest.remove(index));
            } else if (choice <= 2 && day.isBefore(today.plusDays(20)) && isOpen(index)) {
                latest.remove(index);
                next(index, day).ifPresent(entry -> latest.put(entry.worker(), entry));
            }
        }
    }

    private Transaction hire(LocalDate start) {
        return random.nextBoolean() ? edit.hireContractor(start) : edit.hire(start);
    }

    private void live(int index) {
        LocalDate day =
                Collections.max(List.of(lastEffective(index), company.startDay().minusDays(90)));
        for (int events = random.nextInt(7); events > 0 && isOpen(index); events--) {
            day = day.plusDays(5 + random.nextInt(40));
            eventDays.add(day);
            next(index, day).filter(any -> random.nextInt(6) == 0).ifPresent(this::amend);
        }
    }

    private LocalDate lastEffective(int index) {
        return history(index).transactions().stream()
                .map(Transaction::effective)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** Nothing more is entered on a contract that was converted, or on a hire that was rescinded. */
    private boolean isOpen(int index) {
        List<Identity> records = company.byWorkerId(history(index).identity().workerId());
        return records.get(records.size() - 1).index() == index
                && history(index).employmentOn(Slice.OPEN_END).status() != Employment.Status.HIRE_RESCINDED;
    }

    /** @return the entry, unless it is a conversion, which takes two */
    private Optional<Transaction> next(int index, LocalDate day) {
        Worker worker = history(index).on(day);
        if (!worker.employment().active()) {
            return Optional.of(rehire(index, day));
        } else if (worker.identity().contractor() && random.nextInt(3) == 0) {
            edit.convertToEmployee(index, day);
            return Optional.empty();
        }
        return Optional.of(atWork(worker, day));
    }

    private Transaction rehire(int index, LocalDate day) {
        return random.nextBoolean() ? edit.rehire(index, day) : edit.rehireOnNewEmployment(index, day);
    }

    private Transaction atWork(Worker worker, LocalDate day) {
        int index = worker.identity().index();
        Fact.Job job = requireNonNull(worker.job());
        Fact.Job other = job.withTitle("Glazier")
                .withDepartment(pick(Organisation.DEPARTMENTS))
                .withLocation(pick(Organisation.LOCATIONS));
        Fact.Pay pay = worker.pay();
        return switch (random.nextInt(11)) {
            case 0, 1 -> edit.terminate(index, day);
            case 2 -> edit.transferAbroad(index, day, pick(Organisation.LOCATIONS));
            case 3 -> edit.addSecondJob(index, day, other);
            case 4 -> edit.startGlobalAssignment(index, day, other);
            case 5 -> worker.secondJob() == null ? edit.change(index, day, other) : edit.endSecondJob(index, day);
            case 6 -> edit.change(index, day, new Fact.Leave(!worker.onLeave()));
            case 7 -> edit.change(index, day, worker.personal().withName("Zoë", "O'Neil " + random.nextInt(9)));
            case 8 ->
                edit.change(
                        index,
                        day,
                        job.withManager(pick(MANAGERS.stream()
                                .filter(manager -> !isSamePerson(manager, index))
                                .toList())));
            default ->
                edit.change(
                        index,
                        day,
                        pay == null
                                ? other
                                : pay.withAmount(pay.annualAmount().add(BigDecimal.TEN))
                                        .withPayGroup("PG" + random.nextInt(2)));
        };
    }

    /** A converted contractor has two records. */
    private boolean isSamePerson(int one, int other) {
        return history(one)
                .identity()
                .workerId()
                .equals(history(other).identity().workerId());
    }

    private void amend(Transaction entry) {
        if (random.nextBoolean()) {
            edit.rescind(entry);
        } else {
            edit.move(entry, entry.effective().plusDays(2));
        }
    }

    private History history(int index) {
        return company.history(index).orElseThrow();
    }

    private LocalDate near(LocalDate today) {
        LocalDate day = today.plusDays(random.nextInt(80) - 40);
        eventDays.add(day);
        return day;
    }

    private <T> T pick(List<T> all) {
        return all.get(random.nextInt(all.size()));
    }
}
