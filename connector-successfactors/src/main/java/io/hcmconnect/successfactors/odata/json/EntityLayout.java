package io.hcmconnect.successfactors.odata.json;

import com.fasterxml.jackson.core.io.SerializedString;
import io.hcmconnect.engine.json.JsonOutput;
import io.hcmconnect.successfactors.odata.metadata.EdmType;
import io.hcmconnect.successfactors.odata.metadata.EntityProperty;
import io.hcmconnect.successfactors.odata.metadata.ODataEntity;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What is known beforehand about the members of one kind of record. Safe for many threads. */
public final class EntityLayout {
    /** Whatever comes is kept as it is sent. */
    static final EntityLayout UNKNOWN = new EntityLayout(0);

    /** Names that the metadata lacks are remembered too, but a reply must not be able to fill the heap with them. */
    private static final int MAX_REMEMBERED = 2048;

    private static final int LONGEST_REMEMBERED = 200;

    /** One member. */
    static final class Slot {
        final SerializedString name;
        /** What stands before its value, as an object's first member. */
        final byte[] opening;
        /** The same, as a later member. */
        final byte[] following;
        /** Null for a navigation, and for what the metadata lacks. */
        final @Nullable EdmType type;
        /** Its place in the key, or -1. */
        final int keyIndex;
        /** For the records that it holds. */
        final EntityLayout inner;

        /** The member that last followed it. A guess, so a thread that reads a stale one loses only time. */
        @Nullable
        Slot successor;

        private Slot(String name, @Nullable EdmType type, int keyIndex, EntityLayout inner) {
            this.name = new SerializedString(name);
            opening = JsonOutput.before('{', name, false);
            following = JsonOutput.before(',', name, false);
            this.type = type;
            this.keyIndex = keyIndex;
            this.inner = inner;
        }
    }

    private final Map<String, Slot> slots = new ConcurrentHashMap<>();
    private final int keyLength;

    private EntityLayout(int keyLength) {
        this.keyLength = keyLength;
    }

    /** @param expanded by the names of navigations */
    public static EntityLayout of(ODataEntity entity, Map<String, EntityLayout> expanded) {
        return of(entity.properties(), entity.keys(), expanded);
    }

    private static EntityLayout of(
            List<EntityProperty> properties, List<String> keys, Map<String, EntityLayout> expanded) {
        EntityLayout layout = new EntityLayout(keys.size());
        for (EntityProperty property : properties) {
            String name = property.name();
            EntityLayout inner = property.members().isEmpty() ? UNKNOWN : of(property.members(), List.of(), Map.of());
            layout.slots.put(name, new Slot(name, property.type(), keys.indexOf(name), inner));
        }
        expanded.forEach((name, inner) -> layout.slots.put(name, new Slot(name, null, -1, inner)));
        return layout;
    }

    /** @param previous the member before it, which will expect it next time: comparing a name beats parsing it */
    Slot slot(String name, @Nullable Slot previous) {
        Slot slot = slots.get(name);
        if (slot == null) {
            slot = new Slot(name, null, -1, UNKNOWN);
            if (slots.size() >= MAX_REMEMBERED || name.length() > LONGEST_REMEMBERED) {
                return slot;
            }
            slots.put(name, slot);
        }
        if (previous != null) {
            previous.successor = slot;
        }
        return slot;
    }

    int keyLength() {
        return keyLength;
    }
}
