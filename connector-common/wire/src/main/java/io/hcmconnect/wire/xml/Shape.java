package io.hcmconnect.wire.xml;

import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The plan for one {@link Structure}: what each name in it means. It grows as names are met. Thread-safe. */
final class Shape {
    static final Shape UNKNOWN = new Shape(Structure.EMPTY, Dialect.PLAIN, new ConcurrentHashMap<>());

    /** Names that the schema lacks are remembered too, but a reply must not be able to fill the heap with them. */
    private static final int MOST_REMEMBERED = 4096;

    private static final int LONGEST_REMEMBERED = 200;

    private final Structure structure;
    private final Dialect dialect;
    private final Map<Structure, Shape> all;
    private final Map<String, Slot> slots = new ConcurrentHashMap<>();
    private @Nullable Slot first;

    private Shape(Structure structure, Dialect dialect, Map<Structure, Shape> all) {
        this.structure = structure;
        this.dialect = dialect;
        this.all = all;
    }

    /** The slot of a whole record. */
    static Slot root(Structure record, Dialect dialect) {
        return new Slot(
                "",
                Slot.UNNUMBERED,
                Field.of("record", record),
                new Shape(record, dialect, new ConcurrentHashMap<>()),
                null);
    }

    Dialect dialect() {
        return dialect;
    }

    Slot slot(String name) {
        Slot slot = slots.get(name);
        return slot != null ? slot : plan(name);
    }

    /** The same as {@link #slot}, and quicker: records repeat their order. */
    Slot slotAfter(@Nullable Slot previous, String name) {
        Slot guess = previous == null ? first : previous.successor;
        if (guess != null && guess.name.equals(name)) {
            return guess;
        }
        Slot slot = slot(name);
        if (slot.number == Slot.UNNUMBERED) {
            return slot;
        } else if (previous == null) {
            first = slot;
        } else {
            previous.successor = slot;
        }
        return slot;
    }

    private Slot plan(String name) {
        Field field = structure.field(name).orElse(null);
        Shape inner = all.computeIfAbsent(
                field != null && field.type() instanceof Structure nested ? nested : Structure.EMPTY,
                key -> new Shape(key, dialect, all));
        // A field that the schema has under such a name is an ordinary one.
        Slot oldValueOf =
                field == null ? dialect.fieldOfOldValue(name).map(this::slot).orElse(null) : null;
        synchronized (this) {
            if (field == null && (slots.size() >= MOST_REMEMBERED || name.length() > LONGEST_REMEMBERED)) {
                return Objects.requireNonNullElseGet(
                        slots.get(name), () -> new Slot(name, Slot.UNNUMBERED, null, inner, oldValueOf));
            }
            return slots.computeIfAbsent(name, key -> new Slot(name, slots.size() + 1, field, inner, oldValueOf));
        }
    }
}
