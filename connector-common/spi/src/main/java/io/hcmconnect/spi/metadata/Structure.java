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
    private volatile @Nullable Resolved resolved;

    private Structure(String name, Supplier<List<Field>> source) {
        this.name = name;
        this.source = source;
    }

    public static Structure of(String name, List<Field> fields) {
        List<Field> copy = List.copyOf(fields);
        return new Structure(name, () -> copy);
    }

    /** Threads that race may each call the supplier. */
    public static Structure lazy(String name, Supplier<List<Field>> fields) {
        return new Structure(name, fields);
    }

    public String name() {
        return name;
    }

    /** In the schema's order. */
    public List<Field> fields() {
        return resolve().fields();
    }

    public Optional<Field> field(String fieldName) {
        return Optional.ofNullable(resolve().byName().get(fieldName));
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
