package io.hcmconnect.flows.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.delivery.MappingResult;
import io.hcmconnect.delivery.MappingStep;
import io.hcmconnect.delivery.TargetMessage;
import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.WithheldFields;
import io.hcmconnect.flows.calc.Calculator;
import io.hcmconnect.flows.calc.Declarations;
import io.hcmconnect.flows.calc.Expression;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.flows.definition.ChangeRoute;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.MapSpec;
import io.hcmconnect.flows.definition.ReferencedNames;
import io.hcmconnect.flows.definition.Steps;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Change;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A flow's conditions and maps, checked against its source. */
public final class Mapping implements MappingStep {
    private static final String CHANGE = "change";
    private static final List<Field> OF_EVERY_CHANGE = List.of(
            Field.of("key", Scalar.TEXT),
            Field.of("kind", Scalar.TEXT),
            Field.of("event", Scalar.TEXT),
            Field.of("effectiveDate", Scalar.DATE),
            Field.of("employeeId", Scalar.TEXT));

    private final Feed.Detail detail;
    private final Steps steps;
    private final boolean once;
    private final boolean envelopes;
    private final boolean absentMeansEmpty;
    private final boolean namesItsFields;
    private final boolean keepsWithoutRows;
    private final boolean filtersEvents;
    private final Map<Change.Kind, RowFields> rowFields = new EnumMap<>(Change.Kind.class);
    private final CalculationInputs inputs;
    private final Structure source;
    private final Scope runScope;
    private final Declarations recordNames;
    private final Declarations deleteNames;
    private final Optional<Expression> doneWhen;
    private final Optional<Expression> waitUntil;
    private final Optional<Expression> rows;
    private final Optional<Expression> filter;
    private final Optional<Expression> map;
    private final Optional<Expression> deleteMap;
    private final Optional<Expression> announcementMap;

    public Mapping(
            FlowFile file,
            Structure source,
            Feed.Detail detail,
            Parameters parameters,
            Calculator calculator,
            FlowErrors errors) {
        Calculations calculations = new Calculations(calculator, errors);
        this.source = source;
        this.detail = detail;
        steps = file.steps();
        once = file.once();
        envelopes = file.changes().isPresent()
                && steps.map().isEmpty()
                && steps.rows().isEmpty()
                && file.target().filter(TargetSpec::isConnector).isEmpty();
        // In a file, an empty cell says to leave the field alone.
        absentMeansEmpty = file.query().isPresent() && !envelopes;
        namesItsFields = steps.map().isPresent()
                || file.query().filter(spec -> spec.query().select().isEmpty()).isEmpty();
        // A write or a once-only step would act on the empty row, where a file or a service only shows it.
        keepsWithoutRows = steps.map().isPresent()
                && steps.keepsWithoutRows()
                        .orElse(!once
                                && file.target().filter(TargetSpec::isConnector).isEmpty());
        filtersEvents = steps.filter()
                .filter(text -> ReferencedNames.of(text.text()).readsTheEvent())
                .isPresent();
        steps.map().ifPresent(spec -> rowFields.put(Change.Kind.UPSERT, new RowFields(spec)));
        steps.onAnnouncement().map().ifPresent(spec -> rowFields.put(Change.Kind.ANNOUNCEMENT, new RowFields(spec)));
        inputs = new CalculationInputs(steps.map());
        runScope = parameters.scope();
        deleteNames = parameters.names().with(changeVariable(source, detail));
        recordNames = deleteNames.withRecord(source);
        doneWhen = steps.doneWhen().map(text -> calculations.condition(text, recordNames));
        waitUntil = steps.waitUntil().map(text -> calculations.condition(text, recordNames));
        rows = steps.rows().map(text -> calculations.value(text, recordNames));
        Declarations rowNames = rows.map(list -> recordNames.with(
                        Field.of(Declarations.ROW, list.result().type())))
                .orElse(recordNames);
        filter = steps.filter().map(text -> calculations.condition(text, rowNames));
        map = steps.map().map(spec -> calculations.map(spec, rowNames));
        deleteMap = steps.onDelete().map().map(spec -> calculations.map(spec, deleteNames));
        announcementMap = steps.onAnnouncement().map().map(spec -> calculations.map(spec, rowNames));
        if (!once) {
            Stream.concat(steps.doneWhen().stream(), steps.waitUntil().stream())
                    .forEach(place -> errors.add(place, "this needs 'once: true'."));
        }
        if (map.isEmpty()
                && rows.filter(list -> list.result().type() instanceof Scalar).isPresent()) {
            errors.add(steps.rows().orElseThrow(), "single values need a 'map' to become rows.");
        }
    }

    private static Field changeVariable(Structure source, Feed.Detail detail) {
        List<Field> fields = new ArrayList<>(OF_EVERY_CHANGE);
        fields.addAll(ChangeJson.differenceFields(source, detail));
        return Field.of(CHANGE, Structure.of(CHANGE, fields));
    }

    /** What the conditions and the map read, where that decides what a record's rows are. */
    public Stream<ReferencedNames> mentions() {
        return Stream.concat(
                Stream.concat(steps.rows().stream(), steps.filter().stream())
                        .map(place -> ReferencedNames.of(place.text())),
                steps.map().stream()
                        .flatMap(MapSpec::calculations)
                        .map(place -> ReferencedNames.of(place.text()))
                        .filter(any -> !any.isStamp()));
    }

    @Override
    public boolean gives(List<String> path) {
        return !namesItsFields || MappingStep.has(shape(Change.Kind.UPSERT), path);
    }

    @Override
    public boolean calculatesWith(String input) {
        return inputs.includes(input);
    }

    /** Sets to null each field that the target has and the row lacks, unless the source has withheld it. */
    @Override
    public List<Json> clearing(List<Json> made, Supplier<Set<List<String>>> filled) {
        Set<List<String>> inTarget = absentMeansEmpty ? filled.get() : Set.of();
        if (inTarget.isEmpty()) {
            return made;
        }
        List<List<String>> fields = Optional.ofNullable(rowFields.get(Change.Kind.UPSERT))
                .map(RowFields::paths)
                .orElseGet(() -> shape(Change.Kind.UPSERT).fields().stream()
                        .map(field -> List.of(field.name()))
                        .toList());
        List<List<String>> delivered = fields.stream()
                .filter(field -> inTarget.stream().anyMatch(path -> Collections.indexOfSubList(path, field) == 0))
                .toList();
        return made.stream()
                .map(row -> {
                    WithheldFields withheld = new WithheldFields(JsonTrees.read(row), shape(Change.Kind.UPSERT));
                    return RowFields.withNulls(
                            row,
                            delivered.stream()
                                    .filter(field -> !withheld.includesAt(withheld.record(), field))
                                    .toList());
                })
                .toList();
    }

    @Override
    public boolean leavesAlone(List<Json> made, List<String> path) {
        return !absentMeansEmpty && !envelopes && made.stream().allMatch(row -> RowFields.lacks(row, path));
    }

    /** Whether the target hears of deletes. */
    public boolean sendsDeletes() {
        return !once
                && (steps.onDelete().action().isPresent()
                        || (envelopes && steps.onDelete() instanceof ChangeRoute.Unspecified));
    }

    /** Of the rows that this kind of change gives. */
    public Structure shape(Change.Kind kind) {
        return mapFor(kind)
                .or(() -> rows)
                .map(made -> made.result().type() instanceof Structure fields ? fields : Structure.EMPTY)
                .orElseGet(() -> envelopes ? ChangeJson.shape(source, detail) : source);
    }

    /** What a target's path or header may use. */
    public Declarations names(Change.Kind kind) {
        return kind == Change.Kind.DELETE ? deleteNames : recordNames;
    }

    /** Whether a {@linkplain ReferencedNames name} in a calculation stands for one of the source's fields. */
    public boolean isOfTheRecord(String name) {
        return source.field(name.replaceFirst("^record\\.", "").replaceFirst("\\..*", ""))
                .isPresent();
    }

    public static boolean isDelta(Scope scope) {
        JsonNode change = scope.variables().get(CHANGE);
        return change != null && change.path("kind").asText().equals(ChangeJson.label(Change.Kind.DELTA));
    }

    public Scope scope(Change change) {
        ObjectNode about = JsonTrees.object().put("key", change.key()).put("kind", ChangeJson.label(change.kind()));
        change.event().ifPresent(event -> about.put("event", ChangeJson.label(event)));
        change.effectiveDate().ifPresent(day -> about.put("effectiveDate", day.toString()));
        change.employeeId().ifPresent(id -> about.put("employeeId", id));
        if (detail != Feed.Detail.RECORD) {
            // Where it is not known what the target has, any field may differ.
            change.changed()
                    .orElseGet(() -> source.fields().stream().map(Field::name).toList())
                    .forEach(about.putArray("changed")::add);
            about.set("previous", change.previous().map(JsonTrees::read).orElseGet(JsonTrees::object));
            ObjectNode undoes = about.putObject("undoes");
            change.undoes()
                    .ifPresent(undone -> undoes.put("event", ChangeJson.label(undone.event()))
                            .put("effectiveDate", undone.effectiveDate().toString()));
        }
        return runScope.with(CHANGE, about)
                .withRecord(change.record().map(JsonTrees::read).orElseGet(JsonTrees::object));
    }

    @Override
    public MappingResult apply(Change change) {
        return apply(change, () -> scope(change));
    }

    /** For a caller that needs the change's {@link #scope} too, which takes a parse of the record. */
    public MappingResult apply(Change change, Supplier<Scope> ofChange) {
        Change.Kind kind = change.kind();
        if (kind == Change.Kind.DELETE || kind == Change.Kind.ANNOUNCEMENT) {
            String key = kind == Change.Kind.DELETE ? "onDelete" : "onAnnouncement";
            if (steps.route(kind) instanceof ChangeRoute.Ignore) {
                return new MappingResult.Filtered(key + " says to ignore it.");
            } else if (steps.route(kind) instanceof ChangeRoute.Delete) {
                return new MappingResult.Vacate();
            } else if (steps.route(kind) instanceof ChangeRoute.Unspecified && !envelopes) {
                return new MappingResult.Parked(
                        kind == Change.Kind.DELETE
                                ? "The record must leave the target, and the flow does not say how. Add onDelete to it."
                                : "The source reports an announcement, and the flow does not say what to do with one. Add onAnnouncement to it.");
            }
        }
        if (change.record().isPresent()
                && !envelopes
                && Stream.of(doneWhen, waitUntil, rows, filter, mapFor(kind)).allMatch(Optional::isEmpty)) {
            // Nothing looks into the record, so it need not be parsed.
            return deliver(change, List.of(change.record().get()), Set.of());
        }
        Scope scope = ofChange.get();
        if (change.record().isEmpty()) {
            Optional<Json> row = mapFor(kind).map(made -> JsonTrees.write(made.evaluate(scope)));
            return deliver(
                    change,
                    row.or(() -> Optional.of(ChangeJson.write(change)).filter(any -> envelopes)).stream()
                            .toList(),
                    Set.of());
        } else if (doneWhen.filter(test -> test.holds(scope)).isPresent()) {
            return new MappingResult.Done("doneWhen holds.");
        } else if (waitUntil.filter(test -> !test.holds(scope)).isPresent()) {
            return new MappingResult.Waiting("waitUntil does not hold yet.");
        }
        return rows(change, scope);
    }

    private MappingResult rows(Change change, Scope record) {
        List<Scope> all =
                rows.map(list -> Calculations.forEachRow(list, record)).orElse(List.of(record));
        boolean kept = all.isEmpty() && keepsWithoutRows && change.kind() != Change.Kind.DELTA;
        RowFields fields = rowFields.get(change.kind());
        List<Json> made = new ArrayList<>();
        List<Scope> scopes = kept ? List.of(record) : all;
        for (Scope scope : scopes) {
            if (filter.isEmpty() || filter.get().holds(scope)) {
                Json row = row(change, scope);
                if (fields == null || !fields.givesNoLine(row)) {
                    made.add(row);
                }
            }
        }
        if (!made.isEmpty()) {
            return deliver(change, made, inputs.filledIn(scopes));
        }
        String reason = all.isEmpty() && !kept ? "It has no rows." : "The filter does not hold.";
        // A filter on the event skips this one change. It does not mean that the record should leave the target.
        return sendsDeletes() || !(once || filtersEvents)
                ? new MappingResult.Excluded(reason)
                : new MappingResult.Filtered(reason);
    }

    private MappingResult deliver(Change change, List<Json> made, Set<String> filledInputs) {
        RowFields fields = rowFields.get(change.kind());
        List<Json> comparable = made;
        if (fields != null && fields.hasStamps()) {
            comparable = made.stream().map(fields::withoutStamps).toList();
        } else if (envelopes && mapFor(change.kind()).isEmpty()) {
            comparable = List.of(ChangeJson.write(change.withoutEvent().withEmployeeId(Optional.empty())));
        }
        return new MappingResult.Deliver(new TargetMessage(made, comparable, "", Map.of(), false, filledInputs));
    }

    private Json row(Change change, Scope scope) {
        return mapFor(change.kind())
                .map(made -> made.evaluate(scope))
                .or(() -> Optional.ofNullable(scope.variables().get(Declarations.ROW)))
                .map(JsonTrees::write)
                .orElseGet(() ->
                        envelopes ? ChangeJson.write(change) : change.record().orElseThrow());
    }

    private Optional<Expression> mapFor(Change.Kind kind) {
        return switch (kind) {
            case UPSERT, DELTA -> map;
            case DELETE -> deleteMap;
            case ANNOUNCEMENT -> announcementMap;
        };
    }
}
