package io.hcmconnect.flows.calc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.flows.definition.Parameter.Kind;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import java.time.Clock;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The values of one run's parameters, declared and built in, and its moment. */
public final class Parameters {
    private static final String RUN = "run";

    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final ObjectNode values = JsonTrees.object();
    private final Clock clock;

    /** @param clock stands still at the run's start, in the flow's zone */
    public Parameters(Clock clock) {
        this.clock = clock;
        declare(RUN, Kind.INTEGER);
    }

    public Clock clock() {
        return clock;
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    /** Gives a name its type, and no value yet. */
    public void declare(String name, Kind kind) {
        fields.put(name, kind.field(name));
    }

    /** @throws ConnectorException of kind {@code INVALID} if the text is not of that kind */
    public JsonNode set(String name, Kind kind, String text) {
        declare(name, kind);
        values.set(name, kind.parse(text));
        return values.get(name);
    }

    /** The run's number is known only after its query has been checked. */
    public void begin(long run) {
        values.put(RUN, run);
    }

    /** A missing node if it has no value. */
    public JsonNode value(String name) {
        return values.path(name);
    }

    /** 0 until the run has begun. */
    public long run() {
        return values.path(RUN).asLong();
    }

    /** Empty if it has no value. */
    public String text(String name) {
        return values.path(name).toString();
    }

    /** For a filter's {@code :name}. */
    public Map<String, Object> operands() {
        Map<String, Object> operands = new HashMap<>();
        values.forEachEntry((name, value) -> operands.put(
                name,
                value.isArray() ? value.valueStream().map(JsonNode::asText).toList() : JsonTrees.text(value)));
        return operands;
    }

    public Declarations names() {
        return new Declarations(
                Optional.empty(),
                List.of(
                        Field.of(Declarations.PARAMS, Structure.of(Declarations.PARAMS, List.copyOf(fields.values()))),
                        Field.of("today", Scalar.DATE),
                        Field.of("now", Scalar.INSTANT)),
                values);
    }

    public Scope scope() {
        return new Scope(
                JsonTrees.object(),
                Map.of(
                        Declarations.PARAMS,
                        values,
                        "today",
                        TextNode.valueOf(LocalDate.now(clock).toString()),
                        "now",
                        TextNode.valueOf(clock.instant().toString())));
    }

    /**
     * Fills a {@link Template} that looks at no record.
     *
     * @throws ConnectorException of kind {@code INVALID}
     */
    public String fill(String template, Calculator calculator, UnaryOperator<String> escape) {
        return Template.compile(template, calculator, names()).fillForRun(scope(), escape);
    }
}
