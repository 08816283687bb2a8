package io.hcmconnect.spi.query;

import io.hcmconnect.spi.ConnectorException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A tree of comparisons. Start one with {@link #field}; {@code toString} gives the text form.
 *
 * <pre>{@code field("status").in("t", "f").and(field("hireDate").ge(LocalDate.of(2026, 1, 1)))}</pre>
 */
public sealed interface Filter {
    /** Matches every record. */
    static Filter all() {
        return new And(List.of());
    }

    /** Matches no record. */
    static Filter none() {
        return new Or(List.of());
    }

    static FilterField field(String path) {
        return new FilterField(path);
    }

    /** Joins by AND, merging nested ANDs. It is {@link #none} if a member is. */
    static Filter allOf(List<? extends Filter> filters) {
        List<Filter> members = filters.stream()
                .flatMap(filter -> filter instanceof And and ? and.members().stream() : Stream.<Filter>of(filter))
                .toList();
        if (members.contains(none())) {
            return none();
        }
        return members.size() == 1 ? members.get(0) : new And(members);
    }

    /** Joins by OR, merging nested ORs. It is {@link #all} if a member is. */
    static Filter anyOf(List<? extends Filter> filters) {
        List<Filter> members = filters.stream()
                .flatMap(filter -> filter instanceof Or or ? or.members().stream() : Stream.<Filter>of(filter))
                .toList();
        if (members.contains(all())) {
            return all();
        }
        return members.size() == 1 ? members.get(0) : new Or(members);
    }

    default Filter and(Filter other) {
        return allOf(List.of(this, other));
    }

    default Filter or(Filter other) {
        return anyOf(List.of(this, other));
    }

    /** The leaves, from left to right. */
    Stream<Comparison> comparisons();

    /** The same tree with each leaf replaced, simplified as {@link #allOf} and {@link #anyOf} do. */
    Filter map(Function<Comparison, Filter> replacement);

    /** The filters that must all hold: an AND's members, or else this one. */
    default List<Filter> conjuncts() {
        return List.of(this);
    }

    /**
     * A leaf.
     *
     * @param values none for a null test, any number for {@code in}, otherwise one
     */
    record Comparison(String field, Operator operator, List<Value> values) implements Filter {
        public Comparison {
            values = List.copyOf(values);
            int expected = operator == Operator.IS_NULL || operator == Operator.IS_NOT_NULL ? 0 : 1;
            if (operator != Operator.IN && values.size() != expected) {
                throw ConnectorException.invalid("'%s %s' takes %s, not %d."
                        .formatted(field, operator.symbol(), expected == 0 ? "no value" : "one value", values.size()));
            }
        }

        /** The operand of an operator that takes one. */
        public Value value() {
            return values.get(0);
        }

        public Comparison withValues(List<Value> others) {
            return new Comparison(field, operator, others);
        }

        @Override
        public Stream<Comparison> comparisons() {
            return Stream.of(this);
        }

        @Override
        public Filter map(Function<Comparison, Filter> replacement) {
            return replacement.apply(this);
        }

        @Override
        public String toString() {
            String operands = values.stream().map(Comparison::literal).collect(Collectors.joining(", "));
            return (field + " " + operator.symbol() + " " + (operator == Operator.IN ? "(" + operands + ")" : operands))
                    .strip();
        }

        private static String literal(Value value) {
            return value instanceof Value.Bool || value instanceof Value.Decimal
                    ? value.text()
                    : "'" + value.text().replace("'", "''") + "'";
        }
    }

    record And(List<Filter> members) implements Filter {
        public And {
            members = List.copyOf(members);
        }

        @Override
        public Stream<Comparison> comparisons() {
            return members.stream().flatMap(Filter::comparisons);
        }

        @Override
        public Filter map(Function<Comparison, Filter> replacement) {
            return allOf(members.stream().map(member -> member.map(replacement)).toList());
        }

        @Override
        public List<Filter> conjuncts() {
            return members;
        }

        @Override
        public String toString() {
            return members.isEmpty() ? "true" : join(members, " and ");
        }
    }

    record Or(List<Filter> members) implements Filter {
        public Or {
            members = List.copyOf(members);
        }

        @Override
        public Stream<Comparison> comparisons() {
            return members.stream().flatMap(Filter::comparisons);
        }

        @Override
        public Filter map(Function<Comparison, Filter> replacement) {
            return anyOf(members.stream().map(member -> member.map(replacement)).toList());
        }

        @Override
        public String toString() {
            return members.isEmpty() ? "false" : join(members, " or ");
        }
    }

    private static String join(List<Filter> members, String word) {
        return members.stream()
                .map(member -> member instanceof Comparison ? member.toString() : "(" + member + ")")
                .collect(Collectors.joining(word));
    }
}
