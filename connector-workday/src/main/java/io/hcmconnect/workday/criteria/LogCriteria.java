package io.hcmconnect.workday.criteria;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Filter.Comparison;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.workday.schema.PacificTime;
import io.hcmconnect.workday.schema.XmlType;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The transaction log as filter fields. Each branch of an OR is one block, and inside a block all must hold. */
public final class LogCriteria {
    private static final String UPDATED_FROM = "Updated_From";
    private static final String UPDATED_THROUGH = "Updated_Through";
    private static final String EFFECTIVE_FROM = "Effective_From";
    private static final String EFFECTIVE_THROUGH = "Effective_Through";

    /** The fields that hold the two ranges. */
    public static final List<String> BOUNDS = List.of(UPDATED_FROM, UPDATED_THROUGH, EFFECTIVE_FROM, EFFECTIVE_THROUGH);

    /** Takes a {@code Business_Process_Type} or a WID. */
    public static final String TRANSACTION_TYPE = "Transaction_Type";
    /** Takes an {@code Integration_System_ID} or a WID. */
    public static final String SUBSCRIBER = "Subscriber";

    static final String TYPE = "Transaction_Log_CriteriaType";
    private static final String RANGE = "Transaction_Date_Range_Data";
    private static final List<String> TYPES = List.of("Transaction_Type_References", "Transaction_Type_Reference");
    private static final List<String> SUBSCRIBERS = List.of("Subscriber_Reference");
    private static final Pattern WID = Pattern.compile("\\p{XDigit}{32}");
    private static final int MAX_BLOCKS = 1000;

    private final List<String> path;
    private final List<Field> fields = new ArrayList<>();
    private final Map<String, RequestCriterion> places = new HashMap<>();

    LogCriteria(List<String> path, XmlType block) {
        this.path = path;
        for (String bound : BOUNDS) {
            places.put(bound, new RequestCriterion(List.of(RANGE, bound), Optional.empty(), false));
            fields.add(Field.of(bound, Scalar.INSTANT).withOperators(Set.of(Operator.EQ)));
        }
        addReference(block, TRANSACTION_TYPE, TYPES, "Business_Process_Type", true);
        addReference(block, SUBSCRIBER, SUBSCRIBERS, "Integration_System_ID", false);
    }

    /** Adds a short field for the usual ID type, and the reference itself for the others. */
    private void addReference(XmlType block, String shortName, List<String> steps, String usualIdType, boolean list) {
        Optional<XmlType> found = Optional.of(block);
        for (String step : steps) {
            found = found.flatMap(owner -> owner.member(step).map(owner::of));
        }
        found.filter(XmlType::isReference).ifPresent(reference -> {
            Set<Operator> operators = list ? Set.of(Operator.EQ, Operator.IN) : Set.of(Operator.EQ);
            String name = steps.get(steps.size() - 1);
            places.put(shortName, new RequestCriterion(steps, Optional.of(usualIdType), list));
            fields.add(Field.of(shortName, Scalar.TEXT).withOperators(operators));
            List<Field> ids = new ArrayList<>();
            for (String idType : reference.idTypes()) {
                places.put(name + "/" + idType, new RequestCriterion(steps, Optional.of(idType), list));
                ids.add(Field.of(idType, Scalar.TEXT).withOperators(operators));
            }
            fields.add(Field.of(name, Structure.of(reference.name(), ids)));
        });
    }

    /** The block of what was entered in a range. */
    public static Filter entered(Instant from, Instant through) {
        return Filter.field(UPDATED_FROM)
                .eq(from)
                .and(Filter.field(UPDATED_THROUGH).eq(through));
    }

    /** The block of what is effective in a range, whenever it was entered. */
    public static Filter effective(Instant from, Instant through) {
        return Filter.field(EFFECTIVE_FROM)
                .eq(from)
                .and(Filter.field(EFFECTIVE_THROUGH).eq(through));
    }

    /** The same for whole Pacific days. */
    public static Filter effectiveOn(LocalDate first, LocalDate last) {
        return effective(
                first.atStartOfDay(PacificTime.ZONE).toInstant(),
                last.plusDays(1).atStartOfDay(PacificTime.ZONE).toInstant());
    }

    /** The latest moment up to which a filter asks for entries. */
    public static Optional<Instant> enteredThrough(Filter filter) {
        return filter.comparisons()
                .filter(leaf -> leaf.field().equals(UPDATED_THROUGH))
                .flatMap(leaf ->
                        leaf.value() instanceof Value.Moment through ? Stream.of(through.value()) : Stream.empty())
                .max(Comparator.naturalOrder());
    }

    /**
     * The one rule that needs Workday's clock.
     *
     * @throws ConnectorException of kind {@code INVALID}
     */
    public static void checkAgainstClock(Filter filter, Instant now) {
        enteredThrough(filter).filter(now::isBefore).ifPresent(through -> {
            throw ConnectorException.invalid(
                    Code.BAD_VALUE,
                    Place.FILTER,
                    "'Updated_Through' cannot be in the future. It is %s, and Workday's clock says %s."
                            .formatted(through, now));
        });
    }

    /** How many blocks a filter takes. */
    int blocks(Filter filter) {
        return branches(Filter.allOf(filter.conjuncts().stream()
                        .filter(conjunct -> conjunct.comparisons().allMatch(this::owns))
                        .toList()))
                .size();
    }

    List<Field> fields() {
        return fields;
    }

    boolean owns(Comparison comparison) {
        return places.containsKey(comparison.field());
    }

    void addTo(ObjectNode request, Filter filter, ValidationErrors errors) {
        ObjectNode parent = request;
        for (String name : path.subList(0, path.size() - 1)) {
            parent = parent.withObjectProperty(name);
        }
        ArrayNode blocks = parent.putArray(path.get(path.size() - 1));
        branches(filter).forEach(branch -> blocks.add(block(branch, errors)));
    }

    /** The same filter as an OR of ANDs. */
    private static List<List<Comparison>> branches(Filter filter) {
        if (filter instanceof Comparison comparison) {
            return List.of(List.of(comparison));
        } else if (filter instanceof Filter.Or or) {
            return or.members().stream()
                    .flatMap(member -> branches(member).stream())
                    .toList();
        }
        List<List<Comparison>> product = List.of(List.of());
        for (Filter member : filter.conjuncts()) {
            List<List<Comparison>> factor = branches(member);
            if (product.size() > 1 && factor.size() > 1 && (long) product.size() * factor.size() > MAX_BLOCKS) {
                throw ConnectorException.invalid(
                        Code.PAST_LIMIT,
                        Place.FILTER,
                        "The filter multiplies out to more than %d transaction-log blocks.".formatted(MAX_BLOCKS));
            }
            product = product.stream()
                    .flatMap(left -> factor.stream()
                            .map(right ->
                                    Stream.concat(left.stream(), right.stream()).toList()))
                    .toList();
        }
        return product;
    }

    private ObjectNode block(List<Comparison> branch, ValidationErrors errors) {
        ObjectNode block = JsonTrees.object();
        Set<List<String>> taken = new HashSet<>();
        for (Comparison comparison : new LinkedHashSet<>(branch)) {
            RequestCriterion place = Objects.requireNonNull(places.get(comparison.field()));
            if (!taken.add(place.path())) {
                errors.add(
                        Code.CONFLICT,
                        Place.FILTER,
                        "One transaction-log block cannot test '%s' twice.".formatted(comparison.field()));
                continue;
            }
            boolean takesWid = place.idType().isPresent() && !comparison.field().contains("/");
            for (Value value : comparison.values()) {
                (takesWid && WID.matcher(value.text()).matches()
                                ? new RequestCriterion(place.path(), Optional.of(XmlType.WID), place.list())
                                : place)
                        .addTo(block, comparison.withValues(List.of(value)));
            }
        }
        checkRange(block.path(RANGE), "Updated", errors);
        checkRange(block.path(RANGE), "Effective", errors);
        if (taken.contains(TYPES) && taken.contains(SUBSCRIBERS)) {
            errors.add(
                    Code.CONFLICT,
                    Place.FILTER,
                    "One transaction-log block takes transaction types or a subscriber, not both.");
        }
        return block;
    }

    private static void checkRange(JsonNode range, String kind, ValidationErrors errors) {
        JsonNode from = range.get(kind + "_From");
        JsonNode through = range.get(kind + "_Through");
        if ((from == null) != (through == null)) {
            errors.add(
                    Code.MISSING,
                    Place.FILTER,
                    "Workday needs both '%s_From' and '%s_Through'. Add the missing one to the filter."
                            .formatted(kind, kind));
        } else if (from != null
                && Instant.parse(from.asText())
                        .isAfter(Instant.parse(range.path(kind + "_Through").asText()))) {
            errors.add(Code.CONFLICT, Place.FILTER, "'%s_From' is after '%s_Through'.".formatted(kind, kind));
        }
    }
}
