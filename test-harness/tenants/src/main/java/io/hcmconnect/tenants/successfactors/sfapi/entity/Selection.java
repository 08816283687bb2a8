package io.hcmconnect.tenants.successfactors.sfapi.entity;

import io.hcmconnect.tenants.successfactors.sfapi.entity.Field.Flag;
import io.hcmconnect.tenants.successfactors.sfapi.sfql.Condition;
import io.hcmconnect.tenants.successfactors.sfapi.sfql.Condition.Term;
import io.hcmconnect.tenants.successfactors.sfapi.sfql.Operator;
import io.hcmconnect.tenants.successfactors.sfapi.sfql.Statement;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Fault;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A statement that has been checked against a flat entity, and can be run on its rows. */
public final class Selection {
    private final Entity entity;
    private final Condition where;
    private final List<Field> columns;
    private final Predicate<Map<String, Object>> filter;
    private final List<SortedRows.Key> order;

    public Selection(Entity entity, Statement statement) {
        this.entity = entity;
        this.where = statement.where();
        this.columns = statement.select().stream()
                .map(name -> entity.field(name).require(Flag.SELECTABLE))
                .toList();
        if (Set.copyOf(columns).size() < columns.size()) {
            throw Fault.invalidSfql("A field is selected more than once.");
        }
        this.filter = compile(where);
        this.order = statement.orderBy().stream()
                .map(by -> new SortedRows.Key(entity.field(by.field()).require(Flag.SORTABLE), by.descending()))
                .toList();
    }

    public List<Field> columns() {
        return columns;
    }

    /** The rows that match, read as they are asked for. Without ORDER BY, and in ties, they keep their own order. */
    public Stream<Map<String, Object>> run(Rows rows) {
        IntStream slots = lookUp(where, rows)
                .map(found -> found.sorted().distinct())
                .orElseGet(() -> IntStream.range(0, rows.slots()));
        return order.isEmpty()
                ? slots.boxed().flatMap(slot -> matches(rows, slot))
                : from(0, new SortedRows(rows, slots, order));
    }

    /** The same without its first rows. A page costs no pass over the rows before it. */
    Stream<Map<String, Object>> runFrom(int offset, Rows rows, Landmarks landmarks, SortedRows.Latest sorted) {
        if (lookUp(where, rows).isPresent()) {
            return run(rows).skip(offset);
        }
        Rows ordered = order.isEmpty() ? rows : sorted.of(rows, order);
        if (ordered instanceof SortedRows index) {
            List<Predicate<Object>> lower = bounds(Operator.GREATER_THAN);
            List<Predicate<Object>> upper = bounds(Operator.LESS_THAN_OR_EQUAL_TO);
            int first = lower.stream().mapToInt(index::firstPassing).max().orElse(0);
            int end = upper.stream()
                    .mapToInt(bound -> index.firstPassing(bound.negate()))
                    .min()
                    .orElse(index.slots());
            if (lower.size() + upper.size() == where.conjuncts().size()) {
                return between((int) Math.min(end, (long) first + offset), end, index);
            } else if (offset == 0 || !upper.isEmpty()) {
                return between(first, end, index).skip(offset);
            }
        } else if (offset == 0) {
            return from(0, ordered);
        }
        Landmarks.Landmark start = landmarks.seek(List.of(ordered.version(), where), offset, ordered.slots(), slot ->
                (int) matches(ordered, slot).count());
        return from(start.slot(), ordered).skip(offset - start.rowsBefore());
    }

    private Stream<Map<String, Object>> from(int firstSlot, Rows rows) {
        return between(firstSlot, rows.slots(), rows);
    }

    private Stream<Map<String, Object>> between(int firstSlot, int endSlot, Rows rows) {
        return IntStream.range(firstSlot, endSlot).boxed().flatMap(slot -> matches(rows, slot));
    }

    private Stream<Map<String, Object>> matches(Rows rows, int slot) {
        return rows.at(slot).stream().filter(filter);
    }

    /** The conditions with this operator on the leading sort field, if that ascends. They rule out whole stretches. */
    private List<Predicate<Object>> bounds(Operator operator) {
        SortedRows.Key leading = order.get(0);
        return where.conjuncts().stream()
                .flatMap(condition -> condition instanceof Term term ? Stream.of(term) : Stream.empty())
                .filter(term -> term.operator() == operator
                        && !leading.descending()
                        && entity.field(term.field()).equals(leading.field()))
                .map(leading.field()::test)
                .toList();
    }

    /** The slots outside which nothing can match, if an index tells. */
    private Optional<IntStream> lookUp(Condition condition, Rows rows) {
        if (condition instanceof Condition.All all) {
            return all.parts().stream()
                    .flatMap(part -> lookUp(part, rows).stream())
                    .findFirst();
        }
        if (condition instanceof Condition.Any any) {
            List<IntStream> found = any.parts().stream()
                    .flatMap(part -> lookUp(part, rows).stream())
                    .toList();
            return found.size() == any.parts().size()
                    ? Optional.of(found.stream().flatMapToInt(slots -> slots))
                    : Optional.empty();
        }
        Term term = (Term) condition;
        return rows.index(entity.field(term.field()).name())
                .filter(index -> term.operator() == Operator.EQUAL_TO || term.operator() == Operator.IN)
                .map(index -> term.operands().stream().map(Object::toString).flatMapToInt(index));
    }

    private Predicate<Map<String, Object>> compile(Condition condition) {
        if (condition instanceof Condition.All all) {
            var parts = all.parts().stream().map(this::compile).toList();
            return parts.size() == 1 ? parts.get(0) : row -> parts.stream().allMatch(part -> part.test(row));
        }
        if (condition instanceof Condition.Any any) {
            var parts = any.parts().stream().map(this::compile).toList();
            return row -> parts.stream().anyMatch(part -> part.test(row));
        }
        Term term = (Term) condition;
        Field field = entity.field(term.field());
        Predicate<Object> test = field.test(term);
        return row -> {
            Object value = row.get(field.name());
            return value == null ? term.operator() == Operator.IS_NULL : test.test(value);
        };
    }
}
