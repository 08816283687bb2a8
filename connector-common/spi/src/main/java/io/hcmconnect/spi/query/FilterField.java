package io.hcmconnect.spi.query;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** The left side of a comparison. Operands are whatever {@link Value#of} takes. */
public record FilterField(String path) {
    public Filter eq(Object value) {
        return compare(Operator.EQ, value);
    }

    public Filter ne(Object value) {
        return compare(Operator.NE, value);
    }

    public Filter lt(Object value) {
        return compare(Operator.LT, value);
    }

    public Filter le(Object value) {
        return compare(Operator.LE, value);
    }

    public Filter gt(Object value) {
        return compare(Operator.GT, value);
    }

    public Filter ge(Object value) {
        return compare(Operator.GE, value);
    }

    public Filter like(String pattern) {
        return compare(Operator.LIKE, pattern);
    }

    /** A list of any length. An empty one matches nothing. */
    public Filter in(Collection<?> values) {
        return new Filter.Comparison(
                path, Operator.IN, values.stream().map(Value::of).toList());
    }

    public Filter in(Object... values) {
        return in(Arrays.asList(values));
    }

    public Filter isNull() {
        return new Filter.Comparison(path, Operator.IS_NULL, List.of());
    }

    public Filter isNotNull() {
        return new Filter.Comparison(path, Operator.IS_NOT_NULL, List.of());
    }

    private Filter compare(Operator operator, Object value) {
        return new Filter.Comparison(path, operator, List.of(Value.of(value)));
    }
}
