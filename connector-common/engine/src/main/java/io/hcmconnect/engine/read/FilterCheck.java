package io.hcmconnect.engine.read;

import io.hcmconnect.engine.json.ValueCoercion;
import io.hcmconnect.engine.picklist.PickListCache;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.picklist.PickListBinding;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks a filter against metadata, and gives its operands their fields' types. */
final class FilterCheck {
    /** Above what the deepest text gives, which is two for each bracket. */
    private static final int MAX_LEVELS = 150;

    private static final int MAX_COMPARISONS = 10_000;
    private static final int MAX_VALUES = 2_000_000;
    private static final Set<Operator> EQUALITIES = Set.of(Operator.EQ, Operator.NE, Operator.IN);

    private final Source source;
    private final FilterFields fields;
    private final Optional<PickListCache> pickLists;
    private final Optional<PickListRequest> pickListRequest;
    private final ValidationErrors errors;
    private boolean sound = true;

    FilterCheck(
            Source source,
            Optional<PickListCache> pickLists,
            Optional<PickListRequest> pickListRequest,
            ValidationErrors errors) {
        this.source = source;
        this.fields = new FilterFields(source.type());
        this.pickLists = pickLists;
        this.pickListRequest = pickListRequest;
        this.errors = errors;
    }

    /** The typed filter, or nothing if it has a mistake. */
    Optional<Filter> check(Filter filter) {
        if (isDeeperThan(MAX_LEVELS, filter)) {
            errors.add(
                    Code.PAST_LIMIT,
                    Place.FILTER,
                    "A filter can have at most " + MAX_LEVELS + " levels of 'and' and 'or'.");
            return Optional.empty();
        }
        if (filter.comparisons().count() > MAX_COMPARISONS
                || filter.comparisons().mapToLong(leaf -> leaf.values().size()).sum() > MAX_VALUES) {
            errors.add(
                    Code.PAST_LIMIT,
                    Place.FILTER,
                    "A filter can hold at most 10,000 comparisons and 2,000,000 values.");
            return Optional.empty();
        }
        Filter typed = filter.map(
                leaf -> errors.attempt(Place.FILTER, () -> typed(leaf)).orElseGet(() -> {
                    sound = false;
                    return leaf;
                }));
        for (Field criterion : source.type().criteria().fields()) {
            if (criterion.is(Field.Trait.REQUIRED)
                    && filter.comparisons()
                            .noneMatch(leaf -> (leaf.field() + "/").startsWith(criterion.name() + "/"))) {
                errors.add(
                        Code.MISSING,
                        Place.FILTER,
                        "%s needs a condition on the required field '%s'."
                                .formatted(source.type().name(), criterion.name()));
                sound = false;
            }
        }
        return sound ? Optional.of(typed) : Optional.empty();
    }

    private static boolean isDeeperThan(int levels, Filter filter) {
        if (filter instanceof Filter.Comparison) {
            return false;
        }
        List<Filter> members = filter instanceof Filter.Or or ? or.members() : filter.conjuncts();
        return levels == 0 || members.stream().anyMatch(member -> isDeeperThan(levels - 1, member));
    }

    private Filter typed(Filter.Comparison leaf) {
        Field field = fields.field(leaf.field());
        if (field.operators().isEmpty()) {
            throw ConnectorException.invalid(
                    Code.UNSUPPORTED,
                    Place.FILTER,
                    "'%s' is not filterable. %s".formatted(leaf.field(), fields.filterable()));
        }
        if (!field.operators().contains(leaf.operator())) {
            String allowed =
                    field.operators().stream().sorted().map(Operator::symbol).collect(Collectors.joining(", "));
            throw ConnectorException.invalid(
                    Code.UNSUPPORTED,
                    Place.FILTER,
                    "'%s' does not allow the operator '%s'. Allowed: %s."
                            .formatted(leaf.field(), leaf.operator().symbol(), allowed));
        }
        if (leaf.operator() == Operator.IN && leaf.values().isEmpty()) {
            return Filter.none();
        }
        Scalar type = field.type() instanceof Scalar scalar && leaf.operator() != Operator.LIKE ? scalar : Scalar.TEXT;
        field.pickList().ifPresent(binding -> checkOptions(leaf, binding));
        Set<Value> values = new LinkedHashSet<>();
        Set<String> unfit = new LinkedHashSet<>();
        for (Value given : leaf.values()) {
            operand(untranslated(given, leaf, field), field, type)
                    .filter(value -> isAllowed(value, leaf, field))
                    .ifPresentOrElse(values::add, () -> unfit.add("'" + given.text() + "'"));
        }
        if (!unfit.isEmpty()) {
            String needed = field.allowedValues().isEmpty()
                    ? expected(field, type)
                    : "one of " + Spelling.list(field.allowedValues());
            throw ConnectorException.invalid(
                    Code.BAD_VALUE,
                    Place.FILTER,
                    "'%s' needs %s, not %s.".formatted(leaf.field(), needed, Spelling.list(unfit)));
        }
        Set<Value> others = inOtherForm(leaf, field, type);
        others.removeAll(values);
        Filter likeliest = leaf.withValues(List.copyOf(values));
        if (others.isEmpty()) {
            return likeliest;
        }
        Filter other = leaf.withValues(List.copyOf(others));
        return leaf.operator() == Operator.NE ? likeliest.and(other) : likeliest.or(other);
    }

    /** The service would take a value that is no option, and {@code != 'Terminated'} would then match the leavers. */
    private void checkOptions(Filter.Comparison leaf, PickListBinding binding) {
        boolean translated =
                pickListRequest.filter(to -> to.form() != binding.form()).isPresent();
        if (translated || !EQUALITIES.contains(leaf.operator())) {
            return;
        }
        List<String> values = leaf.values().stream()
                .map(Value::text)
                .filter(text -> !text.isEmpty())
                .toList();
        pickLists.flatMap(cache -> cache.whyNoOption(binding, values)).ifPresent(reason -> {
            throw ConnectorException.invalid(Code.BAD_VALUE, Place.FILTER, "'" + leaf.field() + "': " + reason);
        });
    }

    /** Where it is a guess whether a field holds option IDs or codes, both are asked for. */
    private Set<Value> inOtherForm(Filter.Comparison leaf, Field field, Scalar type) {
        Set<Value> values = new LinkedHashSet<>();
        PickListBinding binding =
                field.pickList().filter(PickListBinding::guessed).orElse(null);
        if (binding != null && pickListRequest.isPresent() && EQUALITIES.contains(leaf.operator())) {
            PickListRequest to = pickListRequest.get();
            for (Value given : leaf.values()) {
                to.cache()
                        .spelling(
                                binding.listId(),
                                given.text(),
                                to.form(),
                                binding.possibleForms().get(1))
                        .flatMap(text -> operand(new Value.Text(text), field, type))
                        .ifPresent(values::add);
            }
        }
        return values;
    }

    private Optional<Value> operand(Value given, Field field, Scalar type) {
        return field.is(Field.Trait.DATE_OR_INSTANT)
                ? ValueCoercion.as(given, Scalar.DATE, null)
                        .or(() -> ValueCoercion.as(given, Scalar.INSTANT, source.zone()))
                : ValueCoercion.as(given, type, source.zone());
    }

    private static String expected(Field field, Scalar type) {
        return field.is(Field.Trait.DATE_OR_INSTANT)
                ? ValueCoercion.expected(Scalar.DATE) + ", or " + ValueCoercion.expected(Scalar.INSTANT)
                : ValueCoercion.expected(type);
    }

    private static boolean isAllowed(Value value, Filter.Comparison leaf, Field field) {
        return field.allowedValues().isEmpty()
                || !EQUALITIES.contains(leaf.operator())
                || field.allowedValues().contains(value.text());
    }

    /** A pick-list value in the service's own form. */
    private Value untranslated(Value value, Filter.Comparison leaf, Field field) {
        PickListBinding binding = field.pickList().orElse(null);
        if (binding == null
                || pickListRequest.isEmpty()
                || pickListRequest.get().form() == binding.form()) {
            return value;
        }
        if (!EQUALITIES.contains(leaf.operator())) {
            throw ConnectorException.invalid(
                    Code.UNSUPPORTED,
                    Place.FILTER,
                    "'%s' is translated from a pick list, so it allows only =, != and in.".formatted(leaf.field()));
        }
        PickListRequest to = pickListRequest.get();
        try {
            return new Value.Text(to.cache().translate(binding.listId(), value.text(), to.form(), binding.form()));
        } catch (ConnectorException e) {
            throw e.kind() == ConnectorException.Kind.RECORD
                    ? ConnectorException.invalid(
                            Code.BAD_VALUE, Place.FILTER, "'" + leaf.field() + "': " + e.getMessage())
                    : e;
        }
    }
}
