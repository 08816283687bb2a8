package io.hcmconnect.flows.mapping;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.flows.calc.Calculator;
import io.hcmconnect.flows.calc.Expression;
import io.hcmconnect.flows.calc.Names;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.FlowMistakes;
import io.hcmconnect.flows.definition.Route;
import io.hcmconnect.flows.definition.Steps;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.Step;
import io.hcmconnect.sync.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A flow's conditions and maps, checked against its source. */
public final class Mapping implements Step {
    private static final Field CHANGE = Field.of(
            "change",
            Structure.of(
                    "change",
                    List.of(
                            Field.of("key", Scalar.TEXT),
                            Field.of("kind", Scalar.TEXT),
                            Field.of("event", Scalar.TEXT),
                            Field.of("effectiveDate", Scalar.DATE),
                            Field.of("employeeId", Scalar.TEXT))));

    private final Steps steps;
    private final boolean once;
    private final boolean envelopes;
    private final Structure source;
    private final Scope runScope;
    private final Names recordNames;
    private final Names deleteNames;
    private final Optional<Expression> doneWhen;
    private final Optional<Expression> waitUntil;
    private final Optional<Expression> rows;
    private final Optional<Expression> filter;
    private final Optional<Expression> map;
    private final Optional<Expression> deleteMap;
    private final Optional<Expression> announcementMap;

    public Mapping(
            FlowFile file, Structure source, Parameters parameters, Calculator calculator, FlowMistakes mistakes) {
        Calculations calculations = new Calculations(calculator, mistakes);
        this.source = source;
        steps = file.steps();
        once = file.once();
        envelopes = file.changes().isPresent()
                && steps.map().isEmpty()
                && steps.rows().isEmpty()
                && file.target().filter(TargetSpec::isConnector).isEmpty();
        runScope = parameters.scope();
        deleteNames = parameters.names().with(CHANGE);
        recordNames = deleteNames.withRecord(source);
        doneWhen = steps.doneWhen().map(text -> calculations.condition(text, recordNames));
        waitUntil = steps.waitUntil().map(text -> calculations.condition(text, recordNames));
        rows = steps.rows().map(text -> calculations.value(text, recordNames));
        Names rowNames = rows.map(list ->
                        recordNames.with(Field.of(Names.ROW, list.result().type())))
                .orElse(recordNames);
        filter = steps.filter().map(text -> calculations.condition(text, rowNames));
        map = steps.map().map(spec -> calculations.map(spec, rowNames));
        deleteMap = steps.onDelete().map().map(spec -> calculations.map(spec, deleteNames));
        announcementMap = steps.onAnnouncement().map().map(spec -> calculations.map(spec, rowNames));
        if (!once) {
            Stream.concat(steps.doneWhen().stream(), steps.waitUntil().stream())
                    .forEach(place -> mistakes.add(place, "this needs 'once: true'."));
        }
        if (map.isEmpty()
                && rows.filter(list -> list.result().type() instanceof Scalar).isPresent()) {
            mistakes.add(steps.rows().orElseThrow(), "single values need a 'map' to become rows.");
        }
    }

    /** Whether the target hears of deletes. */
    public boolean sendsDeletes() {
        return !once
                && (steps.onDelete() instanceof Route.Send
                        || (envelopes && steps.onDelete() instanceof Route.Unstated));
    }

    /** Of the rows that this kind of change gives. */
    public Structure shape(Change.Kind kind) {
        return mapFor(kind)
                .or(() -> rows)
                .map(made -> made.result().type() instanceof Structure fields ? fields : Structure.EMPTY)
                .orElseGet(() -> envelopes ? ChangeJson.shape(source) : source);
    }

    /** What a target's path or header may use. */
    public Names names(Change.Kind kind) {
        return kind == Change.Kind.DELETE ? deleteNames : recordNames;
    }

    public Scope scope(Change change) {
        ObjectNode about = JsonTrees.object().put("key", change.key()).put("kind", ChangeJson.label(change.kind()));
        change.event().ifPresent(event -> about.put("event", ChangeJson.label(event)));
        change.effectiveDate().ifPresent(day -> about.put("effectiveDate", day.toString()));
        change.employeeId().ifPresent(id -> about.put("employeeId", id));
        return runScope.with(CHANGE.name(), about)
                .withRecord(change.record().map(JsonTrees::read).orElseGet(JsonTrees::object));
    }

    @Override
    public Verdict apply(Change change) {
        Change.Kind kind = change.kind();
        if (kind == Change.Kind.DELETE || kind == Change.Kind.ANNOUNCEMENT) {
            String key = kind == Change.Kind.DELETE ? "onDelete" : "onAnnouncement";
            if (steps.route(kind) instanceof Route.Ignore) {
                return new Verdict.Filtered(key + " says to ignore it.");
            } else if (steps.route(kind) instanceof Route.Unstated && !envelopes) {
                return new Verdict.Parked(
                        "The source reports %s, and the flow does not say what to do with one. Add %s to it."
                                .formatted(kind == Change.Kind.DELETE ? "a delete" : "an announcement", key));
            }
        }
        Scope scope = scope(change);
        if (change.record().isEmpty()) {
            Optional<Json> row = mapFor(kind).map(made -> JsonTrees.write(made.evaluate(scope)));
            return new Verdict.Deliver(
                    row.or(() -> Optional.of(ChangeJson.write(change)).filter(any -> envelopes)).stream()
                            .toList());
        } else if (doneWhen.filter(test -> test.holds(scope)).isPresent()) {
            return new Verdict.Done("doneWhen holds.");
        } else if (waitUntil.filter(test -> !test.holds(scope)).isPresent()) {
            return new Verdict.Waiting("waitUntil does not hold yet.");
        }
        return rows(change, scope);
    }

    private Verdict rows(Change change, Scope record) {
        List<Scope> all = rows.map(list -> FieldPath.members(list.evaluate(record)).stream()
                        .filter(member -> !member.isNull() && !member.isMissingNode())
                        .map(member -> record.with(Names.ROW, member))
                        .toList())
                .orElse(List.of(record));
        List<Json> made = all.stream()
                .filter(scope -> filter.map(test -> test.holds(scope)).orElse(true))
                .map(scope -> row(change, scope))
                .toList();
        if (!made.isEmpty()) {
            return new Verdict.Deliver(made);
        }
        String reason = all.isEmpty() ? "It has no rows." : "The filter does not hold.";
        return sendsDeletes() ? new Verdict.Excluded(reason) : new Verdict.Filtered(reason);
    }

    private Json row(Change change, Scope scope) {
        return mapFor(change.kind())
                .map(made -> made.evaluate(scope))
                .or(() -> Optional.ofNullable(scope.variables().get(Names.ROW)))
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
