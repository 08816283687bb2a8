package io.hcmconnect.successfactors.employee;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.employee.EmploymentRequest;
import io.hcmconnect.engine.employee.Person;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.successfactors.odata.metadata.ODataEntity;
import io.hcmconnect.successfactors.odata.query.AsOfDateRefusedException;
import io.hcmconnect.successfactors.odata.query.EffectiveDateRange;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One read of {@code PerPerson} for a request. For one thread. */
final class PersonRead {
    /** The people whose follow-ups are asked for together. Their IDs fit one address. */
    private static final int BATCH = 400;

    /** Pages this small are those of a read with a small limit. */
    private static final int SMALL_PAGE = 100;

    /** The most records that are read without a snapshot. */
    private static final int WITHOUT_SNAPSHOT = 1000;

    private static final String WORK_EMAIL = EmployeeField.WORK_EMAIL.fieldName();

    private final QueryOperation queries;
    private final PersonPaths paths;
    private final EmploymentRequest request;
    private final LocalDate day;
    private final Map<String, FieldSource> wanted;
    private final Set<Notice> said = new HashSet<>();
    private boolean intoDated = true;
    private Narrowing sent = Narrowing.NONE;
    private boolean started;

    /** @param wanted by field name, whether or not the tenant has their paths */
    PersonRead(
            QueryOperation queries,
            PersonPaths paths,
            EmploymentRequest request,
            LocalDate day,
            Map<String, FieldSource> wanted) {
        this.queries = queries;
        this.paths = paths;
        this.request = request;
        this.day = day;
        this.wanted = wanted;
    }

    Narrowing narrowing() {
        return Narrowing.of(request, day, readable(), paths, intoDated);
    }

    Plan plan() {
        List<String> notes = new ArrayList<>();
        if (readsEmailsApart()) {
            notes.add(
                    "Work emails are read from PerEmail for each batch of people, so that no personal address travels.");
        }
        notes.add(
                "EmpJob's history is read for those who are hired or rehired after that day, and SecondaryAssignments for those with two jobs.");
        gaps().forEach(gap -> notes.add(gap.message()));
        // The raw read's own notes speak of options that Employee does not have.
        return new Plan(queries.plan(query()).requests(), notes);
    }

    void run(Consumer<Person> people, Sink remarks) {
        while (true) {
            try {
                readAll(people, remarks);
                return;
            } catch (ConnectorException e) {
                if (started || !askedForLess(e)) {
                    throw e;
                }
            }
        }
    }

    /** Whether the next attempt leaves out something that may have caused a failure. */
    private boolean askedForLess(ConnectorException failure) {
        if (failure instanceof AsOfDateRefusedException && intoDated) {
            intoDated = false;
            return true;
        } else if (failure.kind() != ConnectorException.Kind.PERMISSION) {
            return false;
        }
        // The refusal need not name the entity, so each is tried alone.
        List<String> before = select();
        for (ODataEntity entity : paths.entitiesAlong(Stream.concat(
                        before.stream(), narrowing().inPaths().comparisons().map(Filter.Comparison::field))
                .toList())) {
            Query one = Query.of(entity.name())
                    .withSelect(List.of(entity.keys().get(0)))
                    .withLimit(1);
            paths.unlessForbidden(entity.name(), () -> queries.read(one).toList());
        }
        return Employments.KEY_PATHS.stream().allMatch(paths::has)
                && !(select().equals(before) && narrowing().equals(sent));
    }

    private void readAll(Consumer<Person> people, Sink remarks) {
        sent = narrowing();
        Query query = query();
        Set<String> seen = new HashSet<>();
        // The service locks out an account that abandons snapshots, as a read with a small limit would.
        if (request.pageSize().orElse(Integer.MAX_VALUE) <= SMALL_PAGE) {
            read(query.withLimit(WITHOUT_SNAPSHOT), seen::add, people, remarks);
            if (seen.size() < WITHOUT_SNAPSHOT) {
                return;
            }
        }
        read(query, key -> !seen.contains(key), people, remarks);
    }

    private void read(Query query, Predicate<String> isNew, Consumer<Person> people, Sink remarks) {
        int size = Math.min(BATCH, request.pageSize().orElse(BATCH));
        List<ObjectNode> batch = new ArrayList<>();
        try (Results<ReadItem> items = queries.read(query)) {
            while (items.hasNext()) {
                ReadItem item = items.next();
                if (item instanceof Notice notice) {
                    // Its paths mean nothing to the user, who is told of the employee's own fields instead.
                    if (notice.code() != Notice.Code.FIELD_NEVER_RETURNED) {
                        remarks.add(notice);
                    }
                    continue;
                }
                started = true;
                if (item instanceof Document document
                        && isNew.test(document.key().orElseThrow())) {
                    batch.add((ObjectNode) JsonTrees.read(document.json()));
                } else if (item instanceof Rejected rejected
                        && rejected.key().map(isNew::test).orElse(true)) {
                    remarks.add(rejected);
                }
                if (batch.size() == size) {
                    deliver(batch, people, remarks);
                    batch.clear();
                }
            }
        }
        deliver(batch, people, remarks);
    }

    private void deliver(List<ObjectNode> batch, Consumer<Person> people, Sink remarks) {
        FollowUps.Reader reader = new FollowUps.Reader(queries, paths, day);
        if (!batch.isEmpty() && readsEmailsApart()) {
            reader.addWorkEmails(batch);
        }
        Employments employments = new Employments(sources(), day, request.preHires(), reader.of(batch));
        Stream.concat(gaps().stream(), doubts(batch).stream()).filter(said::add).forEach(remarks::add);
        batch.forEach(person -> employments.of(person).ifPresent(people));
    }

    /** Why fields are null for everybody. */
    private List<Notice> gaps() {
        Map<String, FieldPath> needed = new LinkedHashMap<>();
        needed.put(EmployeeField.STATUS.fieldName(), FieldPath.plain(Employments.STATUS));
        wanted.forEach((name, source) -> needed.put(name, source.mainPath()));
        List<Notice> gaps = new ArrayList<>();
        needed.forEach((name, path) -> paths.obstacle(path)
                .ifPresent(obstacle -> gaps.add(
                        Notice.of(Notice.Code.FIELD_NEVER_RETURNED, "'%s' cannot be read. %s".formatted(name, obstacle))
                                .at(Place.field(name)))));
        return gaps;
    }

    /** What could not be told for some of these people. */
    private List<Notice> doubts(List<ObjectNode> batch) {
        List<Notice> doubts = new ArrayList<>();
        if (batch.stream().anyMatch(FollowUps::hasConcurrentEmployments) && !paths.has(FollowUps.SECONDARY)) {
            doubts.add(
                    Notice.of(
                            Notice.Code.UNVERIFIED,
                            "Somebody has two employments at once, and SecondaryAssignments cannot be read. The one that began first is taken as the primary. Give the role View permission for SecondaryAssignments."));
        }
        readable().forEach((name, source) -> {
            boolean guessed = !source.copied()
                    && EmployeeField.named(name)
                            .filter(BasePay.FIELDS::contains)
                            .isPresent()
                    && !request.overrides().containsKey(name);
            if (guessed
                    && batch.stream()
                            .anyMatch(person -> EmploymentRow.allOf(person).stream()
                                    .anyMatch(row -> BasePay.isAmbiguous(Employments.withOnly(person, row))))) {
                doubts.add(Notice.of(
                                Notice.Code.UNVERIFIED,
                                "'%s' is null for those who have several recurring earnings. %s"
                                        .formatted(name, BasePay.ADVICE))
                        .at(Place.field(name)));
            }
        });
        return doubts;
    }

    private Query query() {
        Query query = Query.of(PersonPaths.ROOT)
                .withSelect(select())
                .withFilter(narrowing().inPaths())
                .withOption(EffectiveDateRange.AS_OF.name(), day.toString());
        return request.pageSize().isPresent()
                ? query.withPageSize(request.pageSize().getAsInt())
                : query;
    }

    private List<String> select() {
        Map<String, FieldSource> expanded = readable();
        if (readsEmailsApart()) {
            expanded.remove(WORK_EMAIL);
        }
        Stream<String> ofFields = expanded.values().stream()
                .flatMap(source -> source.paths().stream())
                .flatMap(path -> path.needs().stream());
        return Stream.concat(
                        Employments.KEY_PATHS.stream(),
                        Stream.concat(Employments.CHOICE_PATHS.stream(), ofFields)
                                .filter(paths::has))
                .distinct()
                .toList();
    }

    private boolean readsEmailsApart() {
        Map<String, FieldSource> readable = readable();
        return readable.remove(WORK_EMAIL) != null
                && !request.overrides().containsKey(WORK_EMAIL)
                && paths.canFilterBy("emailNav/emailTypeNav/externalCode")
                && readable.values().stream()
                        .noneMatch(source -> source.mainPath().names().startsWith("emailNav/"));
    }

    private Map<String, FieldSource> readable() {
        Map<String, FieldSource> readable = new LinkedHashMap<>(wanted);
        readable.values().removeIf(source -> paths.obstacle(source.mainPath()).isPresent());
        return readable;
    }

    /** One that cannot be read finds nothing, even where a part of its path was read for another field. */
    private Map<String, FieldSource> sources() {
        Map<String, FieldSource> sources = new LinkedHashMap<>(wanted);
        sources.replaceAll((name, source) -> paths.obstacle(source.mainPath()).isEmpty()
                ? source
                : new FieldSource(source.paths(), person -> Optional.empty(), false));
        return sources;
    }
}
