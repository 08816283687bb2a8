package io.hcmconnect.acceptance.delivery;

import io.hcmconnect.acceptance.feeds.Life;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Event;
import io.hcmconnect.tenants.company.MovableClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One seed's company, clocks, chance and folder, and the story of what has happened to them. */
final class World {
    /** So many that a change to most of them is more than the ten that always pass the brake. */
    private static final int WORKERS = 16;

    final Random random;
    final Path folder;
    final Company company;
    /** This machine's, which is ten minutes off. */
    final Clock hostClock;

    private final MovableClock clock;
    private final List<String> story = Collections.synchronizedList(new ArrayList<>());
    private final Life life;
    private final Map<Integer, String> people = new HashMap<>();
    private final Set<Integer> unannounced = new HashSet<>();
    private Set<Integer> concealed = Set.of();
    private Duration overlap = Duration.ofMinutes(15);

    World(long seed, Path folder) {
        this.folder = folder;
        // The first values of neighbouring seeds would be alike.
        random = new Random(new SplittableRandom(seed).nextLong());
        // Shortly before the clocks change, at an hour when the date is the same from Los Angeles to Berlin.
        clock = MovableClock.at(pick("2026-03-02T12:00:00Z", "2026-10-20T12:00:00Z"));
        hostClock = Clock.offset(clock, Duration.ofMinutes(pick(10, -10)));
        company = Company.of(WORKERS, seed, clock);
        life = new Life(
                company,
                random,
                entry -> entry.committed().isAfter(entry.entered().plus(overlap)),
                story);
        notePeople();
    }

    /** Says how late a commit can be and still reach the source's changes. */
    void overlap(Duration late) {
        overlap = late;
    }

    void tell(String line) {
        story.add(line);
    }

    String story() {
        return String.join("\n", story);
    }

    /** From minutes to ten days, with edits on the way. */
    void letTimePass() {
        edit(Duration.ofMinutes(1 + random.nextInt(pick(10, 12 * 60, 12 * 60, 3 * 24 * 60, 10 * 24 * 60))));
    }

    void edit(Duration during) {
        int edits = 1 + random.nextInt(8);
        for (int edit = 0; edit < edits; edit++) {
            pause(during.dividedBy(edits));
            switch (random.nextInt(12)) {
                case 0 -> life.convertAContractor();
                case 1 -> life.removeAWorkEmail();
                default -> life.edit();
            }
        }
        pause(Duration.ofSeconds(1 + random.nextInt(120)));
    }

    /** Time passes, and nobody edits. */
    void pause(Duration duration) {
        clock.advance(duration);
        notePeople();
    }

    /** The account loses sight of a few people, of most, or of all. */
    void losePopulation() {
        int tenths = pick(2, 9, 10);
        Set<String> lost = new TreeSet<>(people.values());
        lost.removeIf(person -> random.nextInt(10) >= tenths);
        conceal(people.keySet().stream()
                .filter(worker -> lost.contains(people.get(worker)))
                .collect(Collectors.toCollection(TreeSet::new)));
    }

    void regainPopulation() {
        conceal(Set.of());
    }

    boolean hasLostPopulation() {
        return !concealed.isEmpty();
    }

    private void conceal(Set<Integer> workers) {
        unannounced.addAll(concealed);
        unannounced.addAll(workers);
        concealed = workers;
        company.conceal(workers);
        tell(company.now() + " the account cannot see the workers " + workers);
    }

    /** Everybody's record has changed, and no log says so. */
    void changeEverybodyUnannounced() {
        unannounced.addAll(people.keySet());
    }

    /** Whether something has happened to this person that only a full read can show. */
    boolean hides(String person) {
        return people.keySet().stream()
                .anyMatch(worker ->
                        person.equals(people.get(worker)) && (unannounced.contains(worker) || life.isHidden(worker)));
    }

    Set<String> hiddenPeople() {
        return people.values().stream().filter(this::hides).collect(Collectors.toSet());
    }

    /** Whether a termination was ever entered for this person, even one that was rescinded. */
    boolean hasEverLeft(String person) {
        return company.byWorkerId(person).stream()
                .flatMap(worker -> company.history(worker.index()).stream())
                .flatMap(worker -> worker.transactions().stream())
                .anyMatch(entry -> entry.event() == Event.TERMINATION);
    }

    /** Whether the window that follows a run at this time reaches back to an edit of this person. */
    boolean wasJustEdited(String person, Instant lastRun) {
        Instant reach = lastRun.minus(overlap);
        return company.histories(company.now())
                .anyMatch(worker -> worker.identity().workerId().equals(person)
                        && !worker.lastModified().isBefore(reach));
    }

    void fullyRead() {
        life.reconciled(company.now());
        unannounced.clear();
    }

    private void notePeople() {
        company.histories(company.now())
                .forEach(worker ->
                        people.put(worker.identity().index(), worker.identity().workerId()));
    }

    boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    @SafeVarargs
    final <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    <T> T pickFrom(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Path write(String file, String text) {
        try {
            return Files.writeString(folder.resolve(file), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
