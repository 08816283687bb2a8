package io.hcmconnect.successfactors.employee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.employee.EmployeeOverrides;
import io.hcmconnect.engine.employee.Employment;
import io.hcmconnect.engine.employee.changes.Career;
import io.hcmconnect.engine.employee.changes.EmployeeHistory;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.spi.changes.ChangeOperation;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.successfactors.changes.odata.EntityWatch;
import io.hcmconnect.successfactors.odata.OData;
import io.hcmconnect.successfactors.odata.metadata.NavigationDepth;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The history of employees. OData says who has changed and what holds now, and CompoundEmployee what was stored before. */
public final class PersonHistory implements EmployeeHistory {
    private static final int BATCH = 500;
    private static final String TIME_ZONE = EmployeeField.TIME_ZONE.fieldName();

    private final OData odata;
    private final Consumer<String> warnings;
    private final QueryOperation queries;
    private final PersonPaths paths;
    private final ChangedPeople changed;
    private final StoredPeople stored;
    private final StoredValues values;
    private final StoredValues zones;

    /** @param feeds those of the raw objects */
    public static EmployeeHistory.Opener opener(
            OData odata, QueryOperation queries, ChangeOperation feeds, EmployeeOverrides overrides) {
        return (fields, warnings) -> new PersonHistory(odata, queries, feeds, overrides, fields, warnings);
    }

    private PersonHistory(
            OData odata,
            QueryOperation queries,
            ChangeOperation feeds,
            EmployeeOverrides overrides,
            Set<String> fields,
            Consumer<String> warnings) {
        this.odata = odata;
        this.warnings = warnings;
        this.queries = queries;
        paths = new PersonPaths(odata.schema(NavigationDepth.WHOLE_TENANT));
        SuccessFactorsEmployments employments = new SuccessFactorsEmployments(odata, overrides);
        Map<String, FieldSource> sources = employments.sourcesOf(fields);
        Map<String, FieldPath> overridden = new HashMap<>(overrides.paths());
        overridden.keySet().retainAll(fields);
        changed = new ChangedPeople(queries, feeds, paths, sources, overridden, warnings);
        stored = new StoredPeople(queries, sources.values());
        values = new StoredValues(queries, paths, sources, overridden.keySet());
        zones = new StoredValues(queries, paths, employments.sourcesOf(List.of(TIME_ZONE)), Set.of());
    }

    @Override
    public Instant now() {
        return odata.serverTime(paths.root());
    }

    @Override
    public ZoneId zone() {
        return odata.zone();
    }

    @Override
    public Duration overlap(Duration asked) {
        return EntityWatch.widened(asked, odata);
    }

    /** A row that was deleted, such as a rescinded hire's, leaves no stamp in OData. */
    @Override
    public Results<String> edited(Instant from, Instant now) {
        return ConcatenatedResults.of(List.of(
                () -> changed.edited(from),
                () -> whyNoPast().isEmpty() && StoredPeople.reaches(from, now)
                        ? ConcatenatedResults.inBatches(stored.editedSince(from), BATCH, ids -> withoutHidden(ids, now))
                        : AbstractResults.of(List.of())));
    }

    /** CompoundEmployee has permissions of its own, and may show people whom OData hides. They have not left. */
    private Results<String> withoutHidden(List<String> employeeIds, Instant now) {
        List<String> unseen = new ArrayList<>(employeeIds);
        Map<String, String> unreadable = new HashMap<>();
        unseen.removeAll(shownCareers(employeeIds, now, unreadable).keySet());
        unseen.removeAll(unreadable.keySet());
        Set<String> hidden = stored.now(unseen, unreadable).keySet();
        if (!hidden.isEmpty()) {
            warnings.accept(
                    "CompoundEmployee shows changes of people whom OData hides, and the feed leaves them out. If it should have them, check the role's target population.");
        }
        return AbstractResults.of(
                employeeIds.stream().filter(id -> !hidden.contains(id)).toList());
    }

    @Override
    public Results<String> effective(LocalDate first, LocalDate last, Instant now) {
        return changed.effective(first, last);
    }

    @Override
    public Results<String> referring(Instant from, Instant now, LocalDate first, LocalDate last) {
        return changed.referring(from, first, last);
    }

    /** Events come from comparing OData's careers with CompoundEmployee's former ones, so the two must agree about now. */
    @Override
    public Map<String, Career> careers(List<String> employeeIds, Instant now, Map<String, String> unreadable) {
        Map<String, Career> careers = shownCareers(employeeIds, now, unreadable);
        if (whyNoPast().isEmpty()) {
            stored.now(employeeIds, new HashMap<>()).forEach((id, person) -> {
                if (!career(person).equals(careers.getOrDefault(id, Career.NONE))) {
                    unreadable.putIfAbsent(
                            id,
                            "OData and CompoundEmployee differ on when this employee joined and left. Unless that was just being edited, the role lacks View permission for an employment, or for Employee Status.");
                }
            });
        }
        return careers;
    }

    private Map<String, Career> shownCareers(List<String> employeeIds, Instant now, Map<String, String> unreadable) {
        List<String> select = Stream.concat(
                        Employments.KEY_PATHS.stream(),
                        Stream.of(Employments.START, Employments.END, DefaultSources.EMPLOYMENT + "isECRecord")
                                .filter(paths::has))
                .toList();
        Query query = Query.of(PersonPaths.ROOT)
                .withSelect(select)
                .withFilter(Filter.field(PersonPaths.PERSON_ID).in(employeeIds));
        List<ObjectNode> people = new ArrayList<>();
        for (ReadItem item : queries.read(query).toList()) {
            if (item instanceof Document document) {
                people.add((ObjectNode) JsonTrees.read(document.json()));
            } else if (item instanceof Rejected rejected) {
                rejected.key()
                        .map(RecordKey::split)
                        .orElse(employeeIds)
                        .forEach(id -> unreadable.put(id, rejected.reason()));
            }
        }
        FollowUps followUps = new FollowUps.Reader(queries, paths, LocalDate.ofInstant(now, zone())).of(people);
        return people.stream().collect(Collectors.toMap(Employments::idOf, person -> career(person, followUps)));
    }

    private static Career career(StoredPerson person) {
        return career(person.undated(), person.followUps(Set.of()));
    }

    /** An employment's own dates are only those of its latest spell, so the jobs decide wherever they can be read. */
    private static Career career(JsonNode person, FollowUps followUps) {
        List<Career.Spell> spells = new ArrayList<>();
        for (EmploymentRow row : EmploymentRow.allOf(person)) {
            List<JsonNode> jobs = followUps.jobs().getOrDefault(row.userId(), List.of());
            if (jobs.stream().anyMatch(job -> JobStatus.of(job) != Employment.Standing.UNKNOWN)) {
                Spell.allIn(jobs)
                        .forEach(spell -> spells.add(
                                new Career.Spell(spell.start(), spell.end().orElse(LocalDate.MAX))));
            } else if (!followUps.abandoned().contains(row.userId())
                    || row.end().isPresent()) {
                row.start()
                        .ifPresent(start ->
                                spells.add(new Career.Spell(start, row.end().orElse(LocalDate.MAX))));
            }
        }
        return Career.of(spells);
    }

    @Override
    public Optional<String> whyNoPast() {
        return stored.whyRefused(this::now);
    }

    @Override
    public Map<String, Career> formerCareers(List<String> employeeIds, Instant then, Map<String, String> unreadable) {
        Map<String, Career> careers = new HashMap<>();
        stored.at(then, employeeIds, unreadable).forEach((id, person) -> careers.put(id, career(person)));
        // Somebody whom only OData shows would pass for a new hire.
        List<String> unseen = new ArrayList<>(employeeIds);
        unseen.removeIf(id -> careers.containsKey(id) || unreadable.containsKey(id));
        unseen.removeAll(stored.now(unseen, unreadable).keySet());
        shownCareers(unseen, then, unreadable).forEach((id, career) -> {
            if (!career.equals(Career.NONE)) {
                unreadable.put(
                        id,
                        "CompoundEmployee does not show this employee, so their hires and terminations are unknown. Check the role's target population.");
            }
        });
        return careers;
    }

    @Override
    public Map<String, String> versions(List<String> employeeIds, Instant knownAt) {
        return stored.at(knownAt, employeeIds, new HashMap<>()).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, person -> person.getValue().json().toString()));
    }

    @Override
    public Map<String, ChangeDays> changeDays(
            List<String> employeeIds, Instant then, Instant now, Map<String, String> unreadable) {
        Map<String, StoredPerson> before = stored.at(then, employeeIds, unreadable);
        Map<String, StoredPerson> after = stored.now(employeeIds, unreadable);
        return employeeIds.stream()
                .collect(Collectors.toMap(
                        id -> id,
                        id -> after.getOrDefault(id, StoredPerson.NOBODY)
                                .changeDaysSince(before.getOrDefault(id, StoredPerson.NOBODY))));
    }

    @Override
    public Optional<FormerValues> formerValues(
            List<String> employeeIds, Instant then, Instant now, Map<String, String> unreadable) {
        return Optional.of(
                values.between(stored.at(then, employeeIds, unreadable), stored.now(employeeIds, unreadable)));
    }

    @Override
    public Optional<Map<String, String>> formerZones(List<String> employeeIds, LocalDate day, Instant then) {
        Map<String, String> found = new HashMap<>();
        stored.at(then, employeeIds, new HashMap<>())
                .forEach((id, person) -> Optional.ofNullable(
                                zones.on(person, career(person).shownOn(day)).get(TIME_ZONE))
                        .ifPresent(zone -> found.put(id, zone.asText())));
        return Optional.of(found);
    }

    @Override
    public Plan plan(Instant from, Instant now) {
        return changed.plan(from)
                .and(
                        new Plan(
                                List.of(),
                                List.of(
                                        "CompoundEmployee tells what was stored at the last run, and what has been deleted since.")));
    }
}
