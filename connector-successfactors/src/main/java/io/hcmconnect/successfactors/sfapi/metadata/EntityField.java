package io.hcmconnect.successfactors.sfapi.metadata;

import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.picklist.PickListBinding;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.query.Operator;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * One field of a describeEx reply. For CompoundEmployee it is a filter name, a segment or a path.
 *
 * @param labels by locale, in the reply's order
 * @param flags the names of the flags that are true
 * @param listedOperators empty if the reply lists none
 */
public record EntityField(
        String name,
        Scalar type,
        Optional<String> pickList,
        Map<String, String> labels,
        OptionalInt maxLength,
        Set<String> flags,
        Set<Operator> listedOperators) {

    public static final String REQUIRED = "required";
    public static final String SELECTABLE = "selectable";
    public static final String SORTABLE = "sortable";
    public static final String FILTERABLE = "filterable";
    public static final String CONSTRAINABLE = "constrainable";
    public static final String BUSINESS_KEY = "isBusinessKey";

    public EntityField {
        labels = Collections.unmodifiableMap(new LinkedHashMap<>(labels));
        flags = Set.copyOf(flags);
        listedOperators = Set.copyOf(listedOperators);
    }

    public boolean is(String flag) {
        return flags.contains(flag);
    }

    /** What a WHERE clause may use on it: the operators that are listed, or else those that its flags imply. */
    public Set<Operator> operators() {
        if (!is(FILTERABLE)) {
            return Set.of();
        }
        Set<Operator> operators = EnumSet.noneOf(Operator.class);
        operators.addAll(listedOperators);
        if (operators.isEmpty()) {
            operators.addAll(List.of(Operator.EQ, Operator.NE, Operator.IS_NULL, Operator.IS_NOT_NULL));
            if (type != Scalar.BOOLEAN) {
                operators.addAll(List.of(Operator.LT, Operator.LE, Operator.GT, Operator.GE));
            }
        }
        if (is("supportInOperator")) {
            operators.add(Operator.IN);
        }
        if (is("supportLikeOperator")) {
            operators.add(Operator.LIKE);
        }
        return operators;
    }

    /**
     * Its type, label and pick list, with no trait or operator yet.
     *
     * @param form how this kind of entity spells pick-list options
     */
    public Field toField(String fieldName, PickListForm form, String locale) {
        String label =
                labels.getOrDefault(locale, labels.values().stream().findFirst().orElse(""));
        // An option is named by text in every form, whatever type stores its ID.
        Field field =
                Field.of(fieldName, pickList.isPresent() ? Scalar.TEXT : type).withLabel(label);
        if (pickList.isPresent()) {
            field = field.withPickList(new PickListBinding(pickList.get(), form));
        }
        return maxLength.isPresent() ? field.withMaxLength(maxLength.getAsInt()) : field;
    }

    /** As {@link #toField}, under its own name, and selectable and sortable as the reply says. */
    public Field toColumn(PickListForm form, String locale) {
        Field field = toField(name, form, locale);
        field = is(SELECTABLE) ? field.with(Field.Trait.SELECTABLE) : field;
        return is(SORTABLE) ? field.with(Field.Trait.SORTABLE) : field;
    }
}
