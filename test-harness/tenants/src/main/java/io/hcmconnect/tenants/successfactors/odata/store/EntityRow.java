package io.hcmconnect.tenants.successfactors.odata.store;

import io.hcmconnect.tenants.successfactors.odata.schema.EntityType;
import io.hcmconnect.tenants.successfactors.odata.schema.ODataFault;
import io.hcmconnect.tenants.successfactors.odata.schema.Property;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One record or time slice, or the part of one that a write names. Immutable. */
public final class EntityRow {
    public static final String MODIFIED = "lastModifiedDateTime";
    /** The data centre's zone, in which audit fields without an offset are kept. */
    public static final ZoneId SERVER_ZONE = ZoneId.of("America/New_York");
    /** Orders two values of one type. Text is ordered by UTF-16 code unit. */
    @SuppressWarnings("unchecked") // Every class that holds an Edm value is comparable to itself.
    public static final Comparator<Object> VALUE_ORDER = (one, other) -> ((Comparable<Object>) one).compareTo(other);

    /** Marks a property that was set to null, as opposed to left alone. */
    private static final Object CLEARED = new Object();

    private final EntityType type;
    private final @Nullable Object[] values;

    private EntityRow(EntityType type, @Nullable Object[] values) {
        this.type = type;
        this.values = values;
    }

    public static Builder of(EntityType type) {
        return new Builder(type, new Object[type.properties().size()]);
    }

    public Builder edit() {
        return new Builder(type, values.clone());
    }

    public EntityType type() {
        return type;
    }

    public @Nullable Object get(Property property) {
        Object value = values[property.index()];
        return CLEARED.equals(value) ? null : value;
    }

    public @Nullable Object get(String property) {
        return get(type.property(property));
    }

    /** A value that must be there. */
    public Object need(String property) {
        Object value = get(property);
        if (value == null) {
            throw ODataFault.badRequest("Required property missing: " + type + "/" + property);
        }
        return value;
    }

    public String text(String property) {
        return need(property).toString();
    }

    public LocalDate date(String property) {
        return ((LocalDateTime) need(property)).toLocalDate();
    }

    public boolean agrees(EntityRow other, Property property) {
        return Objects.compare(get(property), other.get(property), Comparator.nullsFirst(VALUE_ORDER)) == 0;
    }

    /** This row, overwritten by whatever the patch names. */
    public EntityRow patched(EntityRow patch) {
        @Nullable Object[] merged = values.clone();
        for (int i = 0; i < merged.length; i++) {
            merged[i] = patch.values[i] == null ? merged[i] : patch.values[i];
        }
        return new EntityRow(type, merged);
    }

    /** Orders by start date, if there is one, and then by key. */
    public int compareKey(EntityRow other) {
        EntityType.EffectiveDateFields dateFields = type.dateFields();
        int order =
                dateFields == null ? 0 : VALUE_ORDER.compare(need(dateFields.start()), other.need(dateFields.start()));
        for (int i = 0; order == 0 && i < type.keys().size(); i++) {
            String key = type.keys().get(i).name();
            order = VALUE_ORDER.compare(need(key), other.need(key));
        }
        return order;
    }

    /** What stands between the brackets of the row's address. */
    public String predicate() {
        StringBuilder text = new StringBuilder();
        for (Property key : type.keys()) {
            if (type.keys().size() > 1) {
                text.append(text.isEmpty() ? "" : ",").append(key.name()).append('=');
            }
            text.append(key.type().literal(need(key.name())));
        }
        return text.toString();
    }

    /** Builds one row, and is not used after that. */
    public static final class Builder {
        private final EntityType type;
        private final @Nullable Object[] values;

        private Builder(EntityType type, @Nullable Object[] values) {
            this.type = type;
            this.values = values;
        }

        public Builder set(String name, @Nullable Object value) {
            Property property = type.property(name);
            values[property.index()] = value == null ? CLEARED : property.type().hold(value);
            return this;
        }

        /** Sets whichever audit fields the entity has. */
        Builder audited(Instant created, Instant modified, String user) {
            LocalDateTime wallClock = LocalDateTime.ofInstant(modified, SERVER_ZONE);
            return offer("createdDateTime", created)
                    .offer("createdBy", "admin")
                    .offer("lastModifiedBy", user)
                    .offer(MODIFIED, modified)
                    .offer("lastModifiedOn", wallClock)
                    .offer("lastModified", wallClock);
        }

        private Builder offer(String name, Object value) {
            return type.properties().containsKey(name) ? set(name, value) : this;
        }

        public EntityRow build() {
            return new EntityRow(type, values);
        }
    }
}
