package io.hcmconnect.successfactors.testing;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Value;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The meaning of a filter, written apart from the connector and the tenant so that it can judge both. */
public final class InMemory {
    private InMemory() {}

    /** Values are compared as text, which also orders ISO dates. A null satisfies only {@code !=} and {@code is null}. */
    public static boolean matches(Filter filter, JsonNode record) {
        if (filter instanceof Filter.And and) {
            return and.members().stream().allMatch(member -> matches(member, record));
        } else if (filter instanceof Filter.Or or) {
            return or.members().stream().anyMatch(member -> matches(member, record));
        }
        Filter.Comparison comparison = (Filter.Comparison) filter;
        JsonNode node = record.path(comparison.field());
        if (node.isNull() || node.isMissingNode()) {
            return comparison.operator() == Operator.IS_NULL || comparison.operator() == Operator.NE;
        }
        String actual = node.asText();
        return switch (comparison.operator()) {
            case EQ, IN -> comparison.values().stream().map(Value::text).anyMatch(actual::equals);
            case NE -> !actual.equals(comparison.value().text());
            case LT -> actual.compareTo(comparison.value().text()) < 0;
            case LE -> actual.compareTo(comparison.value().text()) <= 0;
            case GT -> actual.compareTo(comparison.value().text()) > 0;
            case GE -> actual.compareTo(comparison.value().text()) >= 0;
            case LIKE ->
                actual.matches(Stream.of(comparison.value().text().split("%", -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining(".*")));
            case IS_NULL -> false;
            case IS_NOT_NULL -> true;
        };
    }
}
