package io.hcmconnect.wire.xml;

import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.metadata.Type;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The plan for one {@link Structure}: what each name in it means. It grows as names are met. Thread-safe. */
final class Shape {
    /** Names that the schema lacks are remembered too, but a reply must not be able to fill the heap with them. */
    private static final int MOST_REMEMBERED = 4096;

    private final Structure structure;
    private final Map<Structure, Shape> all;
    private final Map<String, Slot> slots = new ConcurrentHashMap<>();

    private Shape(Structure structure, Map<Structure, Shape> all) {
        this.structure = structure;
        this.all = all;
    }

    /** The slot of a whole record. */
    static Slot root(Structure record) {
        Shape shape = new Shape(record, new ConcurrentHashMap<>());
        return new Slot("", record, false, shape);
    }

    Slot slot(String name) {
        Slot slot = slots.get(name);
        return slot != null ? slot : plan(name);
    }

    private Slot plan(String name) {
        Field field = structure.field(name).orElse(null);
        Type type = field == null ? null : field.type();
        Shape inner = all.computeIfAbsent(
                type instanceof Structure nested ? nested : Structure.EMPTY, key -> new Shape(key, all));
        Slot slot = new Slot(name, type, field != null && field.repeated(), inner);
        if (field != null || slots.size() < MOST_REMEMBERED) {
            slots.put(name, slot);
        }
        return slot;
    }
}
