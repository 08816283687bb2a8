package io.hcmconnect.successfactors.odata.json;

import com.fasterxml.jackson.core.io.SerializedString;
import io.hcmconnect.successfactors.odata.metadata.EdmType;
import io.hcmconnect.successfactors.odata.metadata.Entity;
import io.hcmconnect.successfactors.odata.metadata.Property;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known beforehand about the members of one kind of record. Safe for many threads. */
public final class Layout {
    /** Whatever comes is kept as it is sent. */
    static final Layout UNKNOWN = new Layout(Map.of(), 0);

    /**
     * One member.
     *
     * @param index its place among the layout's slots
     * @param keyIndex its place in the key, or -1
     * @param inner for the records that it holds
     */
    record Slot(int index, SerializedString name, EdmType type, int keyIndex, Layout inner) {}

    private final Map<String, Slot> slots;
    private final int keyLength;
    /** Guesses, so a thread that reads a stale one loses only time. */
    private final @Nullable Slot[] successors;

    private Layout(Map<String, Slot> slots, int keyLength) {
        this.slots = slots;
        this.keyLength = keyLength;
        this.successors = new Slot[slots.size() + 1];
    }

    /** @param expanded by the names of navigations */
    public static Layout of(Entity entity, Map<String, Layout> expanded) {
        return of(entity.properties(), entity.keys(), expanded);
    }

    private static Layout of(List<Property> properties, List<String> keys, Map<String, Layout> expanded) {
        Map<String, Slot> slots = new HashMap<>();
        for (Property property : properties) {
            String name = property.name();
            slots.put(
                    name,
                    new Slot(
                            slots.size(),
                            new SerializedString(name),
                            property.type(),
                            keys.indexOf(name),
                            property.members().isEmpty() ? UNKNOWN : of(property.members(), List.of(), Map.of())));
        }
        expanded.forEach((name, inner) ->
                slots.put(name, new Slot(slots.size(), new SerializedString(name), EdmType.COMPLEX, -1, inner)));
        return new Layout(slots, keys.size());
    }

    @Nullable
    Slot slot(String name) {
        return slots.get(name);
    }

    /** The member that last followed this one. Records repeat their order, and comparing a name beats parsing it. */
    @Nullable
    Slot likelyAfter(Slot slot) {
        return successors[slot.index()];
    }

    void noteSuccessor(Slot slot, @Nullable Slot next) {
        successors[slot.index()] = next;
    }

    int keyLength() {
        return keyLength;
    }
}
