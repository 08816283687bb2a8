package io.hcmconnect.server.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.filter.FilterParser;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Value;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTreeTest {
    private static final Map<String, Object> PARAMETERS = Map.of("n", "3", "ids", "a,b", "day", "2026-01-01");
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2026-03-10T12:00:00Z"), ZoneOffset.UTC);

    @Property(tries = 300, seed = "1")
    void aFilterMeansTheSameAfterARoundTrip(@ForAll("filters") String where) {
        assertThat(meaning(FilterTree.text(FilterTree.parse(where)))).isEqualTo(meaning(where));
    }

    @Property(tries = 300, seed = "1")
    void aLiteralStaysOneValue(@ForAll String text) {
        ObjectNode tree = JsonTrees.object().put("field", "a").put("operator", "=");
        tree.putArray("values").addObject().put("text", text);

        assertThat(meaning(FilterTree.text(tree)).comparisons())
                .singleElement()
                .matches(test -> test.value().text().equals(text));
    }

    @Test
    void onlyTheComparisonThatWasEditedIsRespelt() {
        ObjectNode tree = FilterTree.parse("a<>007 and b IN (\"x\",'5') and c=2026-03-01");
        tree.withObject("/and/2/values/0").put("text", "2026-04-01");

        assertThat(FilterTree.text(tree)).isEqualTo("a<>007 and b IN (\"x\",'5') and c = '2026-04-01'");
    }

    @Test
    void emptyGroupsAreLeftOut() {
        assertThat(FilterTree.text(FilterTree.parse(" "))).isEmpty();
        assertThat(text("{'or':[{'and':[]},{'and':[{'field':'a','operator':'is null'}]}]}"))
                .isEqualTo("a is null");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'field':'a = 1 or b','operator':'is null'}",
                "{'field':'a','operator':'is null or b is null'}",
                "{'field':'a','operator':'=','values':[{'expression':'1 or b = 2'}]}",
                "{'field':'a','operator':'=','values':[]}",
                "{'and':[],'or':[]}"
            })
    void aWrongTreeIsRefused(String tree) {
        assertThatThrownBy(() -> text(tree)).isInstanceOf(ConnectorException.class);
    }

    @Provide
    Arbitrary<String> filters() {
        Arbitrary<String> value = Arbitraries.of(
                "'it''s'",
                "\"a \"\"b\"\"\"",
                "007",
                "-1.50",
                "2026-03-01",
                "TRUE",
                "''",
                "'today'",
                "':n'",
                "today",
                "Now - 2 hours",
                "today + :n days - 1 month",
                ":day + 1 week",
                "'2026-01-01' + 1 day",
                ":n");
        Arbitrary<String> test = Arbitraries.oneOf(
                Combinators.combine(Arbitraries.of("=", "<>", "!=", "<", ">=", "LIKE "), value)
                        .as((operator, operand) -> operator + operand),
                value.filter(operand -> !operand.startsWith(":day"))
                        .list()
                        .ofMaxSize(3)
                        .map(values -> "in (" + String.join(",", values) + ")"),
                Arbitraries.of("in :ids", "in (:ids)", "is null", "IS  NOT null"));
        Arbitrary<String> comparison = Combinators.combine(Arbitraries.of("a", "nav/b", "\"odd name\"", "order"), test)
                .as((field, rest) -> field + " " + rest);
        return Arbitraries.recursive(
                () -> comparison,
                inner -> Combinators.combine(inner, Arbitraries.of("%s and %s", "(%s) and (%s)", "%s OR (%s)"), inner)
                        .as((left, form, right) -> form.formatted(left, right)),
                0,
                3);
    }

    /** Literals are text until a field gives them its type. */
    private static Filter meaning(String where) {
        return FilterParser.parse(where, PARAMETERS, CLOCK)
                .map(test -> test.withValues(test.values().stream()
                        .map(value -> Value.of(value.text()))
                        .toList()));
    }

    private static String text(String tree) {
        return FilterTree.text(JsonTrees.read(Json.of(tree.replace('\'', '"'))));
    }
}
