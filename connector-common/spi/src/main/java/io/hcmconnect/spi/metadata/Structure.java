package io.hcmconnect.spi.metadata;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object's fields. They are resolved on first use, so types can recurse and a large schema costs only what is
 * touched; that may send a metadata request. Equal only to itself: whoever walks one must bound the depth.
 */
public final class Structure implements Type {
    /** No fields are known. Records may still have some. */
    public static final Structure EMPTY = of("", List.of());

    private record Resolved(List<Field> fields, Map<String, Field> byName) {}

    private final String name;
    private final Supplier<List<Field>> source;
    private final @Nullable Structure near;
    private volatile @Nullable Resolved resolved;

    private Structure(String name, Supplier<List<Field>> source, @Nullable Structure near) {
        this.name = name;
        this.near = near;
        this.source = source;
    }

    public static Structure of(String name, List<Field> fields) {
        List<Field> copy = List.copyOf(fields);
        return new Structure(name, () -> copy, null);
    }

    /** Threads that race may each call the supplier. */
    public static Structure lazy(String name, Supplier<List<Field>> fields) {
        return new Structure(name, fields, null);
    }

    /**
     * For a service that lists some navigations only in its whole schema, which is slow to fetch.
     *
     * @param near all fields but those navigations. {@link #field} looks here first.
     */
    public static Structure lazy(String name, Supplier<List<Field>> near, Supplier<List<Field>> all) {
        return new Structure(name, all, lazy(name, near));
    }

    public String name() {
        return name;
    }

    /** In the schema's order. */
    public List<Field> fields() {
        return resolve().fields();
    }

    /** As {@link #fields}, but it may lack navigations that are slow to list. */
    public List<Field> nearFields() {
        return near == null ? fields() : near.fields();
    }

    public Optional<Field> field(String fieldName) {
        Optional<Field> found = near == null ? Optional.empty() : near.field(fieldName);
        return found.isPresent()
                ? found
                : Optional.ofNullable(resolve().byName().get(fieldName));
    }

    private Resolved resolve() {
        Resolved known = resolved;
        if (known == null) {
            List<Field> fields = List.copyOf(source.get());
            Map<String, Field> byName = new HashMap<>();
            fields.forEach(field -> byName.putIfAbsent(field.name(), field));
            known = new Resolved(fields, byName);
            resolved = known;
        }
        return known;
    }

    @Override
    public String toString() {
        return name;
    }
}
