package io.hcmconnect.tenants.company;

import static java.util.Objects.requireNonNull;

import io.hcmconnect.tenants.company.Fact.Address;
import io.hcmconnect.tenants.company.Fact.Emails;
import io.hcmconnect.tenants.company.Fact.EmergencyContacts;
import io.hcmconnect.tenants.company.Fact.Job;
import io.hcmconnect.tenants.company.Fact.Pay;
import io.hcmconnect.tenants.company.Fact.Personal;
import io.hcmconnect.tenants.company.Fact.Phones;
import io.hcmconnect.tenants.company.Fact.SecondJob;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that was known about one worker at one entry moment: past, present and future. Immutable. */
public final class History {
    private static final Comparator<Standing> BY_START = Comparator.comparing(Standing::start);

    private final Identity identity;
    private final List<Transaction> transactions;
    private final List<Standing> inForce = new ArrayList<>();
    private final Standing hire;
    private final boolean hireRescinded;

    /** A transaction with its corrections applied. */
    private record Standing(Transaction source, LocalDate effective, List<Fact> facts, Instant modified) {
        LocalDate start() {
            return source.event() == Event.TERMINATION ? effective.plusDays(1) : effective;
        }

        <F extends Fact> @Nullable F fact(Class<F> kind) {
            // Corrections are appended, so the last one of a kind counts.
            for (int i = facts.size() - 1; i >= 0; i--) {
                if (kind.isInstance(facts.get(i))) {
                    return kind.cast(facts.get(i));
                }
            }
            return null;
        }

        Standing corrected(Transaction correction) {
            List<Fact> merged = new ArrayList<>(facts);
            merged.addAll(correction.facts());
            return new Standing(
                    source, correction.effective(), merged, correction.logged() ? correction.entered() : modified);
        }
    }

    History(Identity identity, List<Transaction> transactions) {
        this.identity = identity;
        this.transactions = transactions;
        Map<Integer, Standing> standing = new LinkedHashMap<>();
        Set<Integer> rescinded = new HashSet<>();
        Instant stamp = transactions.get(0).entered();
        for (Transaction next : transactions) {
            stamp = next.logged() ? next.entered() : stamp;
            switch (next.event()) {
                case CORRECTION -> standing.computeIfPresent(next.subject(), (number, old) -> old.corrected(next));
                case RESCIND -> rescinded.add(next.subject());
                default -> standing.put(next.number(), new Standing(next, next.effective(), next.facts(), stamp));
            }
        }
        hire = requireNonNull(standing.get(0));
        hireRescinded = rescinded.contains(0);
        standing.keySet().removeAll(rescinded);
        inForce.addAll(standing.values());
    }

    public Identity identity() {
        return identity;
    }

    /** Every transaction in order of entry, the hire first, including those that never reached the log. */
    public List<Transaction> transactions() {
        return transactions;
    }

    /** The transactions that the log shows. */
    public List<Transaction> log() {
        return transactions.stream().filter(Transaction::logged).toList();
    }

    /** The corrections and rescinds of one transaction. */
    public List<Transaction> amendmentsOf(Transaction original) {
        return transactions.stream()
                .filter(other -> other.event().amends() && other.subject() == original.number())
                .toList();
    }

    /** The transaction that this one corrects or rescinds; otherwise itself. */
    public Transaction subjectOf(Transaction transaction) {
        return transactions.stream()
                .filter(other -> other.number() == transaction.subject())
                .findFirst()
                .orElse(transaction);
    }

    /** A transaction's effective date after its corrections. */
    public LocalDate effectiveDateOf(Transaction original) {
        List<Transaction> amendments = amendmentsOf(original);
        return (amendments.isEmpty() ? original : amendments.get(amendments.size() - 1)).effective();
    }

    public Worker on(LocalDate date) {
        Employment employment = employmentOn(date);
        List<Standing> dated = dated();
        SecondJob second = latest(dated, SecondJob.class, date);
        return new Worker(
                identity,
                employment,
                orAsHired(latest(dated, Personal.class, date), Personal.class),
                orAsHired(latest(dated, Address.class, date), Address.class),
                latest(dated, Job.class, date),
                employment.active() && second != null ? second.job() : null,
                latest(dated, Pay.class, date),
                undated(Emails.class),
                undated(Phones.class),
                undated(EmergencyContacts.class));
    }

    public Employment employmentOn(LocalDate date) {
        LocalDate first = hire.effective();
        if (hireRescinded || date.isBefore(first)) {
            return new Employment(
                    hireRescinded ? Employment.Status.HIRE_RESCINDED : Employment.Status.FUTURE_HIRE,
                    first,
                    first,
                    null);
        }
        LocalDate hired = first;
        LocalDate left = null;
        for (Standing next : dated()) {
            if (next.start().isAfter(date)) {
                break;
            } else if (next.source().event() == Event.TERMINATION) {
                left = next.effective();
            } else if (next.source().event() == Event.REHIRE) {
                hired = next.effective();
                left = null;
            }
        }
        return new Employment(
                left == null ? Employment.Status.ACTIVE : Employment.Status.TERMINATED, hired, first, left);
    }

    /**
     * The slices of a dated fact, in order; none if the hire was rescinded. A termination starts a {@link Job} slice of
     * its own, on the day after the last day of employment.
     */
    public <F extends Fact> List<Slice<F>> slices(Class<F> kind) {
        List<Standing> starts = dated().stream()
                .filter(next -> next.fact(kind) != null || endsJob(next.source(), kind))
                .toList();
        List<Slice<F>> slices = new ArrayList<>();
        F value = null;
        int sequence = 0;
        for (int i = 0; i < starts.size(); i++) {
            Standing current = starts.get(i);
            value = requireNonNull(current.fact(kind) == null ? value : current.fact(kind));
            LocalDate start = current.start();
            sequence = i > 0 && starts.get(i - 1).start().equals(start) ? sequence + 1 : 1;
            LocalDate end = Slice.OPEN_END;
            Instant modified = current.modified();
            boolean latest = true;
            if (i + 1 < starts.size()) {
                Standing next = starts.get(i + 1);
                latest = next.start().isAfter(start);
                end = latest ? next.start().minusDays(1) : start;
                modified = later(modified, next.modified());
            }
            for (Transaction amendment : transactions) {
                if (amendment.event().amends() && amendment.logged() && touches(amendment, kind)) {
                    // A slice that took over the dates of a rescinded or moved one has changed too.
                    LocalDate vacated = subjectOf(amendment).effective();
                    boolean tookOver = !vacated.isBefore(start) && !vacated.isAfter(end);
                    modified = tookOver ? later(modified, amendment.entered()) : modified;
                }
            }
            slices.add(new Slice<>(value, start, end, sequence, latest, current.source(), modified));
        }
        return slices;
    }

    /** When any fact of this kind was last entered, corrected or rescinded; the hire's entry if never. */
    public Instant lastModified(Class<? extends Fact> kind) {
        return lastModified(transaction -> touches(transaction, kind));
    }

    /** When a hire, rehire or termination was last entered, corrected or rescinded. */
    public Instant employmentLastModified() {
        Set<Event> events = EnumSet.of(Event.HIRE, Event.REHIRE, Event.TERMINATION);
        return lastModified(
                transaction -> events.contains(subjectOf(transaction).event()));
    }

    /** When anything was last entered. */
    public Instant lastModified() {
        return lastModified(transaction -> true);
    }

    private Instant lastModified(Predicate<Transaction> relevant) {
        return log().stream()
                .filter(relevant)
                .map(Transaction::entered)
                .reduce(hire.source().entered(), History::later);
    }

    private boolean touches(Transaction transaction, Class<? extends Fact> kind) {
        Transaction subject = subjectOf(transaction);
        return subject.fact(kind).isPresent() || endsJob(subject, kind);
    }

    private static boolean endsJob(Transaction transaction, Class<? extends Fact> kind) {
        return kind == Job.class && transaction.event() == Event.TERMINATION;
    }

    /** Dated transactions by start, then by entry. What a postponed hire has overtaken no longer counts. */
    private List<Standing> dated() {
        List<Standing> dated = new ArrayList<>(inForce.size());
        for (Standing next : inForce) {
            if (!hireRescinded && next.source().event().dated() && !next.start().isBefore(hire.start())) {
                dated.add(next);
            }
        }
        dated.sort(BY_START);
        return dated;
    }

    private <F extends Fact> F undated(Class<F> kind) {
        return orAsHired(latest(inForce, kind, LocalDate.MAX), kind);
    }

    private <F extends Fact> F orAsHired(@Nullable F fact, Class<F> kind) {
        return fact != null ? fact : requireNonNull(hire.fact(kind));
    }

    private static <F extends Fact> @Nullable F latest(List<Standing> ordered, Class<F> kind, LocalDate upTo) {
        for (int i = ordered.size() - 1; i >= 0; i--) {
            F fact = ordered.get(i).fact(kind);
            if (fact != null && !ordered.get(i).start().isAfter(upTo)) {
                return fact;
            }
        }
        return null;
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
