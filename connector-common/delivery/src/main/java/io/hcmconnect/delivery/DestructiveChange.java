package io.hcmconnect.delivery;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One way in which a run can destroy what a target holds. The brake counts each apart.
 *
 * @param field the path of an emptied field
 */
public record DestructiveChange(Kind kind, List<String> field) {
    public static final DestructiveChange DELETE = new DestructiveChange(Kind.DELETES, List.of());
    public static final DestructiveChange SHRINK = new DestructiveChange(Kind.SHRINK, List.of());

    public enum Kind {
        DELETES,
        EMPTIED,
        /** A full export has fewer rows than the last. */
        SHRINK
    }

    public static DestructiveChange emptied(List<String> field) {
        return new DestructiveChange(Kind.EMPTIED, field);
    }

    /** Whether the field is one of the source's, from which the rows are calculated. */
    boolean isOfAnInput() {
        return FieldNames.inputAt(field).isPresent();
    }

    String quotedField() {
        return "'" + FieldNames.inputAt(field).orElse(String.join("/", field)) + "'";
    }

    /** What would become of one record, as a sentence. It names fields, and no value. */
    static String describe(Set<DestructiveChange> changes) {
        return changes.contains(DELETE)
                ? "It would be deleted or disabled."
                : changes.stream()
                        .map(DestructiveChange::quotedField)
                        .sorted()
                        .collect(Collectors.joining(", ", "It would lose ", "."));
    }
}
