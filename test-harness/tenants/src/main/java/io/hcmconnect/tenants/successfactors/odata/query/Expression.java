package io.hcmconnect.tenants.successfactors.odata.query;

import io.hcmconnect.tenants.successfactors.odata.schema.Navigation;
import io.hcmconnect.tenants.successfactors.odata.schema.Property;
import java.util.List;
import java.util.NavigableSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A node of a {@code $filter}, checked against the entity. */
sealed interface Expression {
    /** The class of the node's values: {@code Void} for the null literal. */
    default Class<?> type() {
        return Boolean.class;
    }

    record Literal(@Nullable Object value) implements Expression {
        @Override
        public Class<?> type() {
            return value == null ? Void.class : value.getClass();
        }
    }

    record Path(List<Navigation> through, Property property) implements Expression {
        @Override
        public Class<?> type() {
            return property.type().holder();
        }
    }

    /** A function or an arithmetic operator. It yields null if any argument is null. */
    record Call(Class<?> type, List<Expression> arguments, Function<List<Object>, Object> body) implements Expression {}

    record Comparison(Expression left, String operator, Expression right) implements Expression {}

    record In(Expression subject, NavigableSet<Object> values) implements Expression {}

    record And(List<Expression> terms) implements Expression {}

    record Or(List<Expression> terms) implements Expression {}

    record Not(Expression term) implements Expression {}
}
