package io.hcmconnect.flows.calc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.hcmconnect.engine.path.WithheldFields;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The names that a calculation may use. A field hides a variable of its name, other than {@link #ROW}.
 *
 * @param record absent where there is no record, as in a file's name
 * @param parameters the values of those that have one before the run begins
 */
public record Declarations(Optional<Structure> record, List<Field> variables, JsonNode parameters) {
    static final String RECORD = "record";
    public static final String ROW = "row";
    static final String PARAMS = "params";

    /** A name's type, and where its value is. */
    record Binding(Field field, boolean inRecord) {
        JsonNode value(Scope scope, WithheldFields withheld) {
            if (inRecord && !scope.record().has(field.name())) {
                withheld.requireKnown(scope.record(), field.name());
            }
            return inRecord
                    ? scope.record().path(field.name())
                    : scope.variables().getOrDefault(field.name(), JsonNodeFactory.instance.missingNode());
        }
    }

    public Declarations {
        variables = List.copyOf(variables);
    }

    public Declarations(Optional<Structure> record, List<Field> variables) {
        this(record, variables, JsonNodeFactory.instance.objectNode());
    }

    public Declarations with(Field variable) {
        return new Declarations(
                record, Stream.concat(variables.stream(), Stream.of(variable)).toList(), parameters);
    }

    public Declarations withRecord(Structure shape) {
        return new Declarations(Optional.of(shape), variables, parameters).with(Field.of(RECORD, shape));
    }

    Optional<Binding> find(String name) {
        Optional<Binding> variable = variables.stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .map(field -> new Binding(field, false));
        if (variable.isPresent() && name.equals(ROW)) {
            return variable;
        }
        return record.flatMap(shape -> shape.field(name))
                .map(field -> new Binding(field, true))
                .or(() -> variable)
                .or(() -> record.filter(shape -> shape.fields().isEmpty())
                        .map(shape -> new Binding(Field.of(name, shape), true)));
    }

    WithheldFields withheldIn(Scope scope) {
        return new WithheldFields(scope.record(), record.orElse(Structure.EMPTY));
    }

    boolean isParameter(String name) {
        return find(PARAMS)
                .filter(params -> params.field().type() instanceof Structure declared
                        && declared.field(name).isPresent())
                .isPresent();
    }

    List<String> all() {
        return Stream.concat(record.stream().flatMap(shape -> shape.fields().stream()), variables.stream())
                .map(Field::name)
                .toList();
    }

    String unknown(String name) {
        // The variables go first, since a long list is cut at its end.
        List<String> known = Stream.concat(variables.stream().map(Field::name), all().stream())
                .distinct()
                .toList();
        if (record.isEmpty() && known.contains("change")) {
            return "a delete has no record, and so no '%s'. Use change.key or change.employeeId.".formatted(name);
        }
        return "there is no field '%s'.%s There are: %s."
                .formatted(name, Spelling.suggestion(name, known), Spelling.fields(known));
    }
}
