package io.hcmconnect.engine.employee;

import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Notice;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/** One read of {@code Employee}. The filter is never split here, since the reads of the raw objects split their own. */
final class EmployeeScan implements Scan {

    /**
     * The page size for a query with a small limit. It is not the limit itself, since some people, such as pre-hires,
     * are held back until the last page.
     */
    private static final int SMALL_PAGE = 100;

    private record Start(Instant moment) {}

    private final EmploymentSource source;
    private final EmployeeSchema schema;
    private final Read read;
    private final List<String> shown;
    private final List<Field> needed;

    EmployeeScan(EmploymentSource source, EmployeeSchema schema, Read read) {
        this.source = source;
        this.schema = schema;
        this.read = read;
        Set<String> names = new HashSet<>(read.fields());
        if (read.defaultFields()) {
            names.addAll(schema.defaultNames());
        }
        shown = List.copyOf(names);
        read.filter().comparisons().forEach(leaf -> names.add(leaf.field()));
        needed = schema.record().fields().stream()
                .filter(field -> names.contains(field.name()))
                .toList();
    }

    @Override
    public int maxInValues() {
        return Integer.MAX_VALUE;
    }

    @Override
    public int concurrency() {
        return 1;
    }

    @Override
    public Plan plan(Filter filter) {
        EmploymentRequest request = request(filter, givenDay(), givenEntry());
        List<String> notes = new ArrayList<>();
        if (!filter.equals(Filter.all())) {
            Filter narrowing = source.narrowing(request);
            notes.add(
                    narrowing.equals(Filter.all())
                            ? "The service evaluates none of the filter, so everybody is read."
                            : "The service evaluates: " + brief(narrowing) + ".");
            notes.add("Evaluated here, on each person's record: " + brief(filter) + ".");
        }
        notes.add("One employment is chosen here for each person, and the status follows from it.");
        if (readsFirstDays(request)) {
            notes.add("Pre-hires come last. They are read again as of their first day.");
        }
        needed.forEach(field -> schema.whyLacking(field.name()).ifPresent(notes::add));
        return source.plan(request).and(new Plan(List.of(), notes));
    }

    private static String brief(Filter filter) {
        String text = filter.toString();
        return text.length() > 300 ? text.substring(0, 300) + "…" : text;
    }

    @Override
    public void read(Filter filter, Sink sink) {
        Instant moment = givenEntry()
                .orElseGet(() -> read.shared()
                        .one(Start.class, () -> new Start(source.now()))
                        .moment());
        LocalDate day = givenDay().orElseGet(() -> LocalDate.ofInstant(moment, source.zone()));
        EmploymentRequest request = request(filter, Optional.of(day), Optional.of(moment));
        for (Field field : needed) {
            schema.whyLacking(field.name())
                    .ifPresent(reason ->
                            sink.add(Notice.of(Notice.Code.UNVERIFIED, reason).at(Place.field(field.name()))));
        }
        MatchingEmployees matching = new MatchingEmployees(
                new EmployeeRecords(needed, schema.overrides().keySet()), filter, shown, sink);
        try (PreHires preHires = new PreHires(source, request, sink)) {
            boolean firstDays = readsFirstDays(request);
            Consumer<Person> chosen = person -> {
                Employment employment = person.employmentOn(day);
                Optional<EmployeeStatus> status = employment.statusOn(day);
                if (firstDays && status.equals(Optional.of(EmployeeStatus.PRE_HIRE))) {
                    preHires.add(person.employeeId(), employment);
                } else {
                    matching.offer(person.employeeId(), employment, status);
                }
            };
            source.read(
                    request,
                    request.preHires() ? chosen : person -> person.begunBy(day).ifPresent(chosen),
                    sink);
            preHires.onFirstDay(
                    (id, employment) -> matching.offer(id, employment, Optional.of(EmployeeStatus.PRE_HIRE)));
        }
        matching.finish();
    }

    private static boolean readsFirstDays(EmploymentRequest request) {
        return !request.fields().isEmpty() && request.admits(EmployeeStatus.PRE_HIRE);
    }

    private EmploymentRequest request(Filter filter, Optional<LocalDate> day, Optional<Instant> entry) {
        List<String> fields = needed.stream()
                .map(Field::name)
                .filter(name -> EmployeeField.named(name)
                        .filter(EmployeeField::isDerived)
                        .isEmpty())
                .filter(name -> !schema.lacking().containsKey(name))
                .toList();
        Map<String, FieldPath> overrides = new HashMap<>(schema.overrides());
        overrides.keySet().retainAll(fields);
        boolean few = filter.equals(Filter.all()) && read.limit().orElse(Long.MAX_VALUE) <= SMALL_PAGE;
        OptionalInt pageSize = few && read.pageSize().isEmpty() ? OptionalInt.of(SMALL_PAGE) : read.pageSize();
        // The service must not narrow by the usual source of a field that is null here.
        Filter askable = filter.map(leaf -> schema.lacking().containsKey(leaf.field()) ? Filter.all() : leaf);
        return new EmploymentRequest(
                fields, overrides, askable, day, entry, read.options().flag(EmployeeSource.PRE_HIRES), pageSize);
    }

    private Optional<LocalDate> givenDay() {
        return read.options().optional(EmployeeSource.AS_OF_DATE, Settings::date);
    }

    private Optional<Instant> givenEntry() {
        return read.options().optional(EmployeeSource.AS_OF_ENTRY, Settings::instant);
    }
}
