package io.hcmconnect.acceptance.delivery;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What stays the same of a flow through one history. With a {@link Design}, it makes the flow's file.
 *
 * @param feed whether the source is read as a change feed
 * @param activeOnly the default of {@link Source#ACTIVE_ONLY}
 */
record Blueprint(
        FlowKind kind,
        Source source,
        boolean feed,
        Receiver receiver,
        Deletes deletes,
        Orphans orphans,
        boolean skipsUnchanged,
        boolean activeOnly,
        ZoneId zone)
        implements AutoCloseable {
    static final String NAME = "examined";

    /** The flow's {@code onDelete}. */
    enum Deletes {
        UNSTATED,
        REMOVE,
        DISABLE,
        /** Wherever the record was written. */
        DELETE
    }

    /** The flow's {@code orphans}. */
    enum Orphans {
        UNSTATED,
        KEEP,
        DELETE
    }

    String yaml(Design design) {
        return """
                name: %s
                timeZone: %s
                params: {barred: Amber, site: %s, activeOnly: %s}
                source:
                """.formatted(NAME, zone, design.site(), activeOnly)
                + source.yaml()
                + (kind == FlowKind.ONCE ? "once: true\n" : "skipUnchanged: " + skipsUnchanged + "\n")
                + (isMapped()
                        ? design.gate()
                                .text(source.vocabulary())
                                .map("filter: \"%s\"\n"::formatted)
                                .orElse("")
                        : "")
                + (source.hasKeys() || receiver.isAddressedByRecord() ? "" : "targetKey: id\n")
                + (orphans == Orphans.UNSTATED
                        ? ""
                        : "orphans: " + orphans.name().toLowerCase(Locale.ROOT) + "\n")
                + receiver.yaml(this, design);
    }

    /** @param column the target's name for each of a row's fields */
    String map(Design design, UnaryOperator<String> column) {
        if (!isMapped()) {
            return "";
        }
        Source.Vocabulary words = source.vocabulary();
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put(Table.ID, design.id().text(words));
        fields.put(Table.REF, words.key());
        fields.put(Table.LABEL, design.label().text(words));
        if (design.email() != Design.Email.UNMAPPED) {
            fields.put(
                    Table.EMAIL,
                    design.email() == Design.Email.REQUIRED ? "required(" + words.email() + ")" : words.email());
        }
        fields.put(Table.STATE, "'" + Table.ENABLED + "'");
        return fields.entrySet().stream()
                .map(field -> "  %s: \"%s\"\n".formatted(column.apply(field.getKey()), field.getValue()))
                .collect(Collectors.joining("", "map:\n", ""));
    }

    static String disablingMap(Design design) {
        return "map: {id: %s, state: \"'%s'\"}".formatted(design.id().textInDeletes(), Table.DISABLED);
    }

    Map<String, String> parameters(Design design, Map<String, String> overrides) {
        Map<String, String> values = new HashMap<>(Map.of(
                Design.BARRED, "Amber", Design.SITE, design.site(), Source.ACTIVE_ONLY, String.valueOf(activeOnly)));
        values.putAll(overrides);
        return values;
    }

    boolean isMapped() {
        return kind != FlowKind.DELTAS;
    }

    /** A feed without a map sends each change, deletes too. */
    boolean sendsDeletes() {
        return deletes != Deletes.UNSTATED || !isMapped();
    }

    /** Whether the source gives only what it knows to have changed. */
    boolean followsChanges() {
        return feed || kind == FlowKind.WINDOW;
    }

    /** Whether it means nothing that the source lacks a record: a window, or a file that may hold only the day's news. */
    boolean readsNews() {
        return kind == FlowKind.WINDOW || (source instanceof StaffFile && !sendsDeletes());
    }

    @Override
    public void close() {
        try (source) {
            receiver.close();
        }
    }
}
