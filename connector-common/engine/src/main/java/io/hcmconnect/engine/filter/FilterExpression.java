package io.hcmconnect.engine.filter;

import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A filter as it was written, which still has its parameters and {@code today}. {@link #bind} gives them values. */
public sealed interface FilterExpression {
    /** Every operand, from left to right. */
    Stream<Operand> operands();

    /** @param parameter the name, without its colon */
    default boolean uses(String parameter) {
        return operands().anyMatch(operand -> operand.uses(parameter));
    }

    /** Whether time alone changes what the filter matches. */
    default boolean usesClock() {
        return operands().anyMatch(Operand::usesClock);
    }

    /** The parts that must all hold: three for {@code a and (b and c)}, one for {@code a or b}. */
    default Stream<FilterExpression> conjuncts() {
        return this instanceof Group group && !group.any()
                ? group.members().stream().flatMap(FilterExpression::conjuncts)
                : Stream.of(this);
    }

    /** Takes the parameters and the clock as {@link FilterParser#parse(String, Map, Clock)} does. */
    default Filter bind(Map<String, ?> parameters, Clock clock) {
        return new FilterBinder(parameters, clock).bind(this);
    }

    /** Members joined by {@code or} if {@code any}, and otherwise by {@code and}. */
    record Group(boolean any, List<FilterExpression> members) implements FilterExpression {
        public Group {
            members = List.copyOf(members);
        }

        @Override
        public Stream<Operand> operands() {
            return members.stream().flatMap(FilterExpression::operands);
        }
    }

    /**
     * @param bracketed false for {@code in :ids}, where the parameter's text is split at its commas
     * @param spelling the whole comparison as it was written
     */
    record Comparison(
            String field,
            String fieldSpelling,
            Operator operator,
            List<Operand> values,
            boolean bracketed,
            String spelling)
            implements FilterExpression {
        public Comparison {
            values = List.copyOf(values);
        }

        @Override
        public Stream<Operand> operands() {
            return values.stream();
        }
    }
}
