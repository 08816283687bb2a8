package io.hcmconnect.engine.path;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts records down to a select list. A plain path keeps the record's nesting. A renamed one becomes a top-level field:
 * an array if it passes a repeating field without choosing among the members, and otherwise the value itself, unless a
 * choice matches several.
 */
public final class Projection {
    private final Structure record;
    private final List<Selection> selections;
    private final boolean keepsAll;
    private final List<FieldPath> plain;
    private final Map<String, Field> renamed = new HashMap<>();
    private final PathReader reader;

    /**
     * @param selections each resolves against the record
     * @param keepsAll whether the record stays whole, so that only renamed fields are added
     */
    public Projection(Structure record, List<Selection> selections, boolean keepsAll) {
        this.record = record;
        this.selections = List.copyOf(selections);
        this.keepsAll = keepsAll;
        this.plain = selections.stream()
                .filter(selection -> selection.alias().isEmpty())
                .flatMap(selection -> selection.path().alternatives().stream())
                .toList();
        this.reader = keepsAll
                ? PathReader.WHOLE
                : PathReader.of(selections.stream().map(Selection::path).toList());
        for (Selection selection : selections) {
            selection.alias().ifPresent(alias -> renamed.put(alias, renamedField(alias, selection.path())));
        }
    }

    public List<Selection> selections() {
        return selections;
    }

    public boolean changesNothing() {
        return keepsAll && renamed.isEmpty();
    }

    /** Parses as much of a record as {@link #apply} needs. */
    public ObjectNode read(Json json) {
        return reader.read(json);
    }

    public ObjectNode apply(ObjectNode source) {
        ObjectNode nested = keepsAll || plain.isEmpty() ? source : trim(source, plain, 0);
        ObjectNode result = JsonTrees.object();
        if (keepsAll) {
            result.setAll(source);
        }
        for (Selection selection : selections) {
            String name = topName(selection);
            JsonNode value = selection.alias().isEmpty() ? nested.get(name) : renamedValue(name, selection, source);
            if (value != null) {
                result.set(name, value);
            }
        }
        return result;
    }

    private static String topName(Selection selection) {
        return selection.alias().orElseGet(() -> selection.path().steps().get(0).name());
    }

    private @Nullable JsonNode renamedValue(String name, Selection selection, ObjectNode source) {
        List<JsonNode> values = selection.path().values(source);
        if (values.size() > 1 || Objects.requireNonNull(renamed.get(name)).repeated()) {
            return source.arrayNode().addAll(values);
        }
        return values.isEmpty() ? null : values.get(0);
    }

    private static ObjectNode trim(JsonNode object, List<FieldPath> paths, int depth) {
        ObjectNode result = JsonTrees.object();
        byName(paths, depth).forEach((name, group) -> {
            JsonNode value = object.get(name);
            ArrayNode kept = result.arrayNode();
            List<JsonNode> members = FieldPath.members(value);
            for (int i = 0; i < members.size(); i++) {
                int index = i;
                JsonNode member = members.get(i);
                List<FieldPath> admitting = new ArrayList<>(group);
                admitting.removeIf(path -> !path.steps().get(depth).admits(members, index));
                if (!admitting.isEmpty()) {
                    boolean whole = !member.isObject() || endsAt(admitting, depth);
                    kept.add(whole ? member : trim(member, admitting, depth + 1));
                }
            }
            if (value != null && (value.isArray() || !kept.isEmpty())) {
                result.set(name, value.isArray() ? kept : kept.get(0));
            }
        });
        return result;
    }

    private static Map<String, List<FieldPath>> byName(List<FieldPath> paths, int depth) {
        Map<String, List<FieldPath>> groups = new LinkedHashMap<>();
        for (FieldPath path : paths) {
            if (path.steps().size() > depth) {
                groups.computeIfAbsent(path.steps().get(depth).name(), name -> new ArrayList<>())
                        .add(path);
            }
        }
        return groups;
    }

    private static boolean endsAt(List<FieldPath> paths, int depth) {
        return paths.stream().anyMatch(path -> path.steps().size() == depth + 1);
    }

    /** The shape of what {@link #apply} gives. */
    public Structure shape() {
        Structure nested = shape(record, plain, 0, keepsAll);
        Map<String, Field> fields = new LinkedHashMap<>();
        if (keepsAll) {
            nested.fields().forEach(field -> fields.put(field.name(), field));
        }
        for (Selection selection : selections) {
            String name = topName(selection);
            fields.put(
                    name,
                    renamed.containsKey(name)
                            ? renamed.get(name)
                            : nested.field(name).orElseThrow());
        }
        return Structure.of(record.name(), List.copyOf(fields.values()));
    }

    private static Structure shape(Structure source, List<FieldPath> paths, int depth, boolean whole) {
        Map<String, Field> fields = new LinkedHashMap<>();
        if (whole) {
            source.fields().stream().filter(Field::comesByDefault).forEach(field -> fields.put(field.name(), field));
        }
        byName(paths, depth).forEach((name, group) -> {
            boolean ends = endsAt(group, depth);
            Field field = source.field(name).orElseGet(() -> Field.of(name, ends ? Scalar.TEXT : Structure.EMPTY));
            if (field.is(Field.Trait.OPEN) && !ends) {
                field = field.withType(Structure.EMPTY).with(Field.Trait.REPEATED);
            }
            boolean all = ends || (whole && field.comesByDefault());
            fields.put(
                    name,
                    field.type() instanceof Structure inner
                            ? field.withType(shape(inner, group, depth + 1, all))
                            : field);
        });
        return Structure.of(source.name(), List.copyOf(fields.values()));
    }

    private Field renamedField(String alias, FieldPath path) {
        List<Field> along = path.resolve(record.name(), record);
        Field last = along.get(along.size() - 1);
        boolean repeats = IntStream.range(0, along.size())
                .anyMatch(i -> along.get(i).repeated() && !path.steps().get(i).chooses());
        return new Field(
                alias,
                last.type() instanceof Structure inner ? shape(inner, List.of(), 0, true) : last.type(),
                repeats ? Set.of(Field.Trait.SELECTABLE, Field.Trait.REPEATED) : Set.of(Field.Trait.SELECTABLE),
                Set.of(),
                last.label(),
                last.pickList(),
                last.allowedValues(),
                last.maxLength());
    }
}
