package io.hcmconnect.tenants.company;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Enters transactions at the company clock's reading. Effective dates may lie in the past or the future. Workers are
 * named by index; {@link Transaction#worker} gives that of a new hire. Immutable.
 */
public final class Editor {
    private final Company company;
    private final boolean logged;
    private final Duration commitDelay;

    Editor(Company company, boolean logged, Duration commitDelay) {
        this.company = company;
        this.logged = logged;
        this.commitDelay = commitDelay;
    }

    /** An editor whose changes reach neither the log nor any last-modified stamp. */
    public Editor unlogged() {
        return new Editor(company, false, commitDelay);
    }

    /** An editor whose changes are stamped now, but which nobody sees until the delay has passed. */
    public Editor committingAfter(Duration delay) {
        return new Editor(company, logged, delay);
    }

    /** Hires a new, generated employee. Any facts given replace the generated ones of their kind. */
    public Transaction hire(LocalDate start, Fact... facts) {
        return open(OptionalInt.empty(), false, start, generated -> List.of(facts));
    }

    /** As {@link #hire(LocalDate, Fact...)}, with facts that are made from the generated worker. */
    public Transaction hire(LocalDate start, Function<Worker, List<Fact>> facts) {
        return open(OptionalInt.empty(), false, start, facts);
    }

    public Transaction hireContractor(LocalDate start) {
        return open(OptionalInt.empty(), true, start, generated -> List.of());
    }

    /** Ends a contract the day before, and hires the same person under a new WID, with the same worker ID and name. */
    public Transaction convertToEmployee(int contractor, LocalDate start) {
        if (!company.dossier(contractor).identity().contractor()) {
            throw new IllegalArgumentException("The worker at index " + contractor + " is not a contractor");
        }
        terminate(contractor, start.minusDays(1));
        Fact.Personal personal = entered(contractor).on(start).personal();
        return open(OptionalInt.of(contractor), false, start, generated -> List.of(personal));
    }

    /** Takes a leaver back, in the job and at the pay last held. */
    public Transaction rehire(int worker, LocalDate start) {
        return append(worker, Event.REHIRE, start, lastHeld(worker, start).toList());
    }

    /** As {@link #rehire}, but SuccessFactors opens a new employment, with a new user. */
    public Transaction rehireOnNewEmployment(int worker, LocalDate start) {
        return append(
                worker,
                Event.REHIRE,
                start,
                Stream.concat(lastHeld(worker, start), Stream.of(new Fact.NewEmployment()))
                        .toList());
    }

    /**
     * Moves a worker to a site abroad, at the same pay. Workday sees a job change. SuccessFactors ends the employment
     * the day before, and opens another.
     */
    public Transaction transferAbroad(int worker, LocalDate start, Organisation.Location site) {
        Stream<Fact> moved =
                lastHeld(worker, start).map(fact -> fact instanceof Fact.Job job ? job.withLocation(site) : fact);
        return append(
                worker,
                Event.JOB_CHANGE,
                start,
                Stream.concat(moved, Stream.of(new Fact.NewEmployment())).toList());
    }

    public Transaction addSecondJob(int worker, LocalDate start, Fact.Job job) {
        return change(worker, start, new Fact.SecondJob(job, Fact.SecondJob.Kind.CONCURRENT));
    }

    public Transaction startGlobalAssignment(int worker, LocalDate start, Fact.Job host) {
        return change(worker, start, new Fact.SecondJob(host, Fact.SecondJob.Kind.GLOBAL_ASSIGNMENT));
    }

    /** Ends the second job or global assignment that is held on its last day. */
    public Transaction endSecondJob(int worker, LocalDate lastDay) {
        Fact.Job held = entered(worker).on(lastDay).secondJob();
        if (held == null) {
            throw new IllegalArgumentException("The worker at index " + worker + " has no second job on " + lastDay);
        }
        return change(worker, lastDay.plusDays(1), new Fact.SecondJob(held, Fact.SecondJob.Kind.ENDED));
    }

    /** Gives a department a new name from a date on. It is logged and visible at once, with any editor. */
    public void rename(Organisation.Department department, LocalDate effective, String name) {
        company.rename(new Renaming(
                new Organisation.Department(department.code(), name, department.costCentre()),
                effective,
                company.now()));
    }

    private Stream<Fact> lastHeld(int worker, LocalDate date) {
        Worker last = entered(worker).on(date);
        return Stream.concat(Stream.ofNullable(last.job()), Stream.ofNullable(last.pay()));
    }

    /** The worker is active up to and including the last day. */
    public Transaction terminate(int worker, LocalDate lastDay) {
        return append(worker, Event.TERMINATION, lastDay, List.of());
    }

    /** Replaces a fact from a date on. An undated fact is replaced at once, whatever the date. */
    public Transaction change(int worker, LocalDate effective, Fact fact) {
        Event event = fact.changedBy();
        return append(worker, event, event.dated() ? effective : today(), List.of(fact));
    }

    /** Replaces an undated fact, or a dated one from today (UTC). */
    public Transaction change(int worker, Fact fact) {
        return change(worker, today(), fact);
    }

    /** Replaces one of a transaction's facts, as if it had always said so. */
    public Transaction correct(Transaction original, Fact fact) {
        if (original.fact(fact.getClass()).isEmpty()) {
            throw new IllegalArgumentException(
                    "A " + original.event() + " has no " + fact.getClass().getSimpleName() + " to correct");
        }
        return amend(original, Event.CORRECTION, entered(original.worker()).effectiveDateOf(original), List.of(fact));
    }

    /** Corrects a transaction's effective date: this is how a hire is postponed. */
    public Transaction move(Transaction original, LocalDate effective) {
        return amend(original, Event.CORRECTION, effective, List.of());
    }

    /** Undoes a transaction. A worker whose hire is rescinded stays readable, without a job. */
    public Transaction rescind(Transaction original) {
        return amend(original, Event.RESCIND, entered(original.worker()).effectiveDateOf(original), List.of());
    }

    /** Removes a worker at once and without trace, from reads of the past too. */
    public void delete(int worker) {
        company.delete(worker);
    }

    private Transaction open(
            OptionalInt formerly, boolean contractor, LocalDate start, Function<Worker, List<Fact>> replacements) {
        return company.open(formerly, contractor, (identity, generated) -> {
            int index = identity.index();
            Transaction plain = stamped(index, 0, 0, Event.HIRE, start, generated);
            List<Fact> given = replacements.apply(new History(identity, List.of(plain), List.of()).on(start));
            Map<Event, Fact> facts = new LinkedHashMap<>();
            Stream.concat(generated.stream(), given.stream()).forEach(fact -> facts.put(fact.changedBy(), fact));
            return stamped(index, 0, 0, Event.HIRE, start, List.copyOf(facts.values()));
        });
    }

    private Transaction append(int worker, Event event, LocalDate effective, List<Fact> facts) {
        return company.append(worker, number -> stamped(worker, number, number, event, effective, facts));
    }

    private Transaction amend(Transaction original, Event event, LocalDate effective, List<Fact> facts) {
        if (original.event().amends()) {
            throw new IllegalArgumentException("Amend the original transaction, not its " + original.event());
        }
        int worker = original.worker();
        return company.append(worker, number -> stamped(worker, number, original.number(), event, effective, facts));
    }

    private Transaction stamped(
            int worker, int number, int subject, Event event, LocalDate effective, List<Fact> facts) {
        Instant now = company.now();
        return new Transaction(worker, number, subject, event, effective, now, now.plus(commitDelay), logged, facts);
    }

    /** The history with the transactions that have yet to commit. */
    private History entered(int worker) {
        Company.Dossier dossier = company.dossier(worker);
        return new History(dossier.identity(), dossier.transactions(), List.of());
    }

    private LocalDate today() {
        return LocalDate.ofInstant(company.now(), ZoneOffset.UTC);
    }
}
