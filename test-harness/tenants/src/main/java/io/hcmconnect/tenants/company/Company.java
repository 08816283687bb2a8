package io.hcmconnect.tenants.company;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A company of any size. Workers are numbered from 0 and generated when asked for; only edits are held in memory.
 * The same seed, size and start day (the clock's UTC date when the company is made) give the same company. Thread-safe.
 */
public final class Company {
    public static final int MIN_WORKERS = 10;
    public static final int MAX_WORKERS = 1_000_000;

    private static final Pattern WID = Pattern.compile("[0-9a-f]{24}0[0-9a-f]{7}");
    private static final Pattern NUMBERED = Pattern.compile("[a-z]*([0-9]{1,9})");

    private final long seed;
    private final int generated;
    private final Clock clock;
    private final LocalDate startDay;
    private final Map<Integer, Dossier> edited = new ConcurrentHashMap<>();
    private final Set<Integer> deleted = ConcurrentHashMap.newKeySet();
    private final Map<Integer, Integer> conversions = new ConcurrentHashMap<>();
    private final List<Instant> lateCommits = new ArrayList<>();
    private final AtomicInteger size;
    private volatile List<Renaming> renamings = List.of();
    private volatile Set<Integer> concealed = Set.of();
    private long edits;

    /** A record with every transaction, committed or not. */
    record Dossier(Identity identity, List<Transaction> transactions) {}

    private Company(int workers, long seed, Clock clock) {
        if (workers < MIN_WORKERS || workers > MAX_WORKERS) {
            throw new IllegalArgumentException("A company has 10 to 1,000,000 workers, not " + workers);
        }
        this.seed = seed;
        this.generated = workers;
        this.size = new AtomicInteger(workers);
        this.clock = clock;
        this.startDay = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
    }

    /** Seed 1, on real time. */
    public static Company of(int workers) {
        return of(workers, 1, Clock.systemUTC());
    }

    public static Company of(int workers, long seed, Clock clock) {
        return new Company(workers, seed, clock);
    }

    public long seed() {
        return seed;
    }

    public Clock clock() {
        return clock;
    }

    /** The clock's reading, to the millisecond. */
    public Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }

    public LocalDate startDay() {
        return startDay;
    }

    /** One more than the highest index. A hire adds to it, and a delete leaves a gap. */
    public int size() {
        return size.get();
    }

    /** Enters transactions, stamped with the clock's reading. */
    public Editor edit() {
        return new Editor(this, true, Duration.ZERO);
    }

    /**
     * Hides these workers from every read, as a lost permission does: with no fault, log entry or stamp. Whoever was
     * hidden before and is not named shows again.
     */
    public synchronized void conceal(Set<Integer> workers) {
        concealed = Set.copyOf(workers);
        edits++;
    }

    /** The worker as known now; empty if there is none. */
    public Optional<History> history(int index) {
        return history(index, now());
    }

    /** What had been entered by that moment and has been committed by now; empty if that is nothing. */
    public Optional<History> history(int index, Instant knownAt) {
        if (!exists(index)) {
            return Optional.empty();
        }
        Dossier dossier = dossier(index);
        Instant now = now();
        List<Transaction> known = new ArrayList<>();
        for (Transaction next : dossier.transactions()) {
            if (!next.entered().isAfter(knownAt) && !next.committed().isAfter(now)) {
                known.add(next);
            }
        }
        return known.isEmpty() || known.get(0).number() != 0
                ? Optional.empty()
                : Optional.of(new History(dossier.identity(), Collections.unmodifiableList(known), renamings(knownAt)));
    }

    /** A job's manager on a date. The reports of a contractor who is converted pass to the new record. */
    public Optional<Worker> manager(Fact.Job job, LocalDate date, Instant knownAt) {
        Optional<Worker> named = history(job.manager(), knownAt).map(history -> history.on(date));
        return named.filter(worker -> worker.identity().contractor()).stream()
                .flatMap(contractor -> byWorkerId(contractor.identity().workerId()).stream())
                .flatMap(identity -> history(identity.index(), knownAt).stream())
                .map(history -> history.on(date))
                .filter(worker -> worker.job() != null)
                .reduce((earlier, later) -> later)
                .or(() -> named);
    }

    /** The departments' new names that had been entered by that moment, in order of entry. */
    public List<Renaming> renamings(Instant knownAt) {
        return renamings.isEmpty()
                ? renamings
                : renamings.stream()
                        .filter(renaming -> !renaming.entered().isAfter(knownAt))
                        .toList();
    }

    /** A worker who must exist, on a date and as known now. */
    public Worker worker(int index, LocalDate date) {
        return history(index).orElseThrow(() -> unknown(index)).on(date);
    }

    /** The indexes that have a history at that moment, ascending. Generates nobody for a moment since the start day. */
    public IntStream indexes(Instant knownAt) {
        Instant start = startDay.atStartOfDay().toInstant(ZoneOffset.UTC);
        boolean allEntered = !knownAt.isBefore(start) && !now().isBefore(start);
        return IntStream.range(0, size())
                .filter(index -> (allEntered && index < generated)
                        ? exists(index)
                        : history(index, knownAt).isPresent());
    }

    /** Every worker as known at that moment, lazily and by index. */
    public Stream<History> histories(Instant knownAt) {
        return IntStream.range(0, size())
                .mapToObj(index -> history(index, knownAt).orElse(null))
                .filter(Objects::nonNull);
    }

    /** The records with this worker ID, oldest first: two for a contractor turned employee. */
    public List<Identity> byWorkerId(String workerId) {
        int first = numberIn(workerId) - 1;
        return IntStream.of(first, first + 1, conversions.getOrDefault(first, -1))
                .distinct()
                .mapToObj(this::identity)
                .flatMap(Optional::stream)
                .filter(identity -> identity.workerId().equals(workerId))
                .toList();
    }

    public Optional<Identity> byWid(String wid) {
        int index = WID.matcher(wid).matches() ? HexFormat.fromHexDigits(wid, 24, 32) : -1;
        return identity(index).filter(identity -> identity.wid().equals(wid));
    }

    public Optional<Identity> byUserName(String userName) {
        return identity(numberIn(userName) - 1)
                .filter(identity -> identity.userName().equals(userName));
    }

    /** A number that grows whenever an edit is made or a late one commits: a key for cached results. */
    public synchronized long revision() {
        Instant now = now();
        return edits
                + lateCommits.stream().filter(commit -> !commit.isAfter(now)).count();
    }

    private Optional<Identity> identity(int index) {
        return exists(index) ? Optional.of(dossier(index).identity()) : Optional.empty();
    }

    private static int numberIn(String id) {
        Matcher matcher = NUMBERED.matcher(id);
        return matcher.matches() ? Integer.parseInt(matcher.group(1)) : -1;
    }

    private boolean exists(int index) {
        return index >= 0 && index < size() && !deleted.contains(index) && !concealed.contains(index);
    }

    Dossier dossier(int index) {
        Dossier dossier = edited.get(index);
        if (dossier != null) {
            return dossier;
        } else if (index < 0 || index >= generated) {
            throw unknown(index);
        }
        Career career = Career.of(index);
        boolean contractor = career == Career.CONTRACTOR || career == Career.CONVERTED_CONTRACTOR;
        Biography biography = new Biography(seed, index, career == Career.CONVERTED_EMPLOYEE ? index - 1 : index);
        return new Dossier(biography.identity(contractor), biography.live(career, contractor, startDay));
    }

    /** Adds a record: for a new person, or for the person who has the record {@code formerly}. */
    synchronized Transaction open(
            OptionalInt formerly, boolean contractor, BiFunction<Identity, List<Fact>, Transaction> hire) {
        int index = size();
        Biography biography = new Biography(seed, index, formerly.orElse(index));
        Transaction transaction =
                hire.apply(biography.identity(contractor), biography.hireFacts(Career.STEADY, contractor));
        store(new Dossier(biography.identity(contractor), List.of(transaction)), transaction);
        formerly.ifPresent(former -> conversions.put(former, index));
        size.incrementAndGet();
        return transaction;
    }

    /** Appends the transaction made from the next free number. */
    synchronized Transaction append(int index, IntFunction<Transaction> numbered) {
        if (!exists(index)) {
            throw unknown(index);
        }
        Dossier dossier = dossier(index);
        List<Transaction> transactions = new ArrayList<>(dossier.transactions());
        Transaction transaction = numbered.apply(transactions.size());
        transactions.add(transaction);
        store(new Dossier(dossier.identity(), transactions), transaction);
        return transaction;
    }

    synchronized void rename(Renaming renaming) {
        renamings = Stream.concat(renamings.stream(), Stream.of(renaming)).toList();
        edits++;
    }

    synchronized void delete(int index) {
        deleted.add(index);
        edits++;
    }

    private void store(Dossier dossier, Transaction added) {
        edited.put(added.worker(), dossier);
        edits++;
        if (added.committed().isAfter(added.entered())) {
            lateCommits.add(added.committed());
        }
    }

    private static IllegalArgumentException unknown(int index) {
        return new IllegalArgumentException("There is no worker at index " + index);
    }
}
