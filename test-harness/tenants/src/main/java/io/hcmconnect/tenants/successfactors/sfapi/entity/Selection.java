package io.hcmconnect.tenants.successfactors.sfapi.entity;

import io.hcmconnect.tenants.successfactors.sfapi.entity.Field.Flag;
import io.hcmconnect.tenants.successfactors.sfapi.sfql.Condition;
import io.hcmconnect.tenants.successfactors.sfapi.sfql.Condition.Term;
import io.hcmconnect.tenants.successfactors.sfapi.sfql.Operator;
import io.hcmconnect.tenants.successfactors.sfapi.sfql.Statement;
import io.hcmconnect.tenants.successfactors.sfapi.sfql.Statement.Order;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Fault;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A statement that has been checked against a flat entity, and can be run on its rows. */
public final class Selection {
    /** Where a row lies, and what it sorts by. Sorting these keeps whole rows off the heap. */
    private record Place(int slot, int position, List<Optional<Object>> keys) {}

    private final Entity entity;
    private final Condition where;
    private final List<Field> columns;
    private final Predicate<Map<String, Object>> filter;
    private final List<Field> sortFields = new ArrayList<>();
    private final List<Comparator<Place>> orders = new ArrayList<>();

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
        statement.orderBy().forEach(this::sortBy);
    }

    public List<Field> columns() {
        return columns;
    }

    /** The rows that match, read as they are asked for. Without ORDER BY, and in ties, they keep their own order. */
    public Stream<Map<String, Object>> run(Rows rows) {
        IntStream slots = lookUp(where, rows)
                .map(found -> found.sorted().distinct())
                .orElseGet(() -> IntStream.range(0, rows.slots()));
        if (sortFields.isEmpty()) {
            return slots.boxed().flatMap(slot -> rows.at(slot).stream()).filter(filter);
        }
        List<Place> places = new ArrayList<>();
        slots.forEach(slot -> {
            List<Map<String, Object>> here = rows.at(slot);
            for (int position = 0; position < here.size(); position++) {
                if (filter.test(here.get(position))) {
                    places.add(new Place(slot, position, keys(here.get(position))));
                }
            }
        });
        places.sort(orders.stream().reduce(Comparator::thenComparing).orElseThrow());
        return places.stream()
                .flatMap(place ->
                        rows.at(place.slot()).stream().skip(place.position()).limit(1));
    }

    /** The same without its first rows. */
    Stream<Map<String, Object>> runFrom(int offset, Rows rows, Landmarks landmarks) {
        if (offset == 0 || !sortFields.isEmpty() || lookUp(where, rows).isPresent()) {
            return run(rows).skip(offset);
        }
        Function<Integer, Stream<Map<String, Object>>> matches =
                slot -> rows.at(slot).stream().filter(filter);
        Landmarks.Landmark start = landmarks.seek(List.of(rows.version(), where), offset, rows.slots(), slot ->
                (int) matches.apply(slot).count());
        return IntStream.range(start.slot(), rows.slots())
                .boxed()
                .flatMap(matches)
                .skip(offset - start.rowsBefore());
    }

    private List<Optional<Object>> keys(Map<String, Object> row) {
        return sortFields.stream()
                .map(field -> Optional.ofNullable(row.get(field.name())))
                .toList();
    }

    private void sortBy(Order by) {
        Field field = entity.field(by.field()).require(Flag.SORTABLE);
        int position = sortFields.size();
        sortFields.add(field);
        Comparator<Place> ascending = Comparator.comparing(
                place -> place.keys().get(position).orElse(null), Comparator.nullsLast(field.type()::compare));
        orders.add(by.descending() ? ascending.reversed() : ascending);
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
