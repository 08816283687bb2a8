package io.hcmconnect.delivery;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the paths that a target's rows have had values at, so that an entry needs only a bit for each. A list counts
 * as its members: {@code {"emails":[{"address":"a"}]}} has a value at the path {@code [emails, address]}.
 */
public final class FieldNames {
    /** Far above any schema's. It bounds the memory where the data itself chooses the names. */
    private static final int MAX_PATHS = 20_000;

    /** No row has a value at this path. An entry has its bit while the record is a disabled account. */
    private static final String DISABLED = "\0disabled";

    /** Nor below this one, where the {@linkplain TargetMessage#inputs inputs} of calculations have their bits. */
    private static final String INPUT = "\0input";

    private static final class Node {
        final List<String> path;
        final Map<String, Node> children = new HashMap<>();
        int number = -1;

        Node(List<String> path) {
            this.path = path;
        }
    }

    private final Node root = new Node(List.of());
    private final List<List<String>> paths = new ArrayList<>();
    private int room;

    /** @param known what {@link #paths} gave */
    public FieldNames(List<List<String>> known) {
        room = Integer.MAX_VALUE;
        for (List<String> path : known) {
            Node node = root;
            for (String name : path) {
                node = Objects.requireNonNull(child(node, name));
            }
            number(node);
        }
        room = MAX_PATHS - (Integer.MAX_VALUE - room);
    }

    /** For a ledger that keeps too little to use them. No row has any field then. */
    static FieldNames untracked() {
        FieldNames names = new FieldNames(List.of());
        names.room = 0;
        return names;
    }

    /** In the order of their numbers. Paths are only ever added. */
    public List<List<String>> paths() {
        return Collections.unmodifiableList(paths);
    }

    Set<List<String>> paths(FieldSet fields) {
        return fields.numbers().mapToObj(paths::get).collect(Collectors.toSet());
    }

    /** The paths at which any of the rows has a value other than null or empty text. */
    public FieldSet filledIn(List<Json> rows) {
        BitSet filled = new BitSet();
        for (Json row : room <= 0 && paths.isEmpty() ? List.<Json>of() : rows) {
            try (JsonParser parser = JsonTrees.FACTORY.createParser(row.bytes())) {
                parser.nextToken();
                scan(parser, root, filled);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return FieldSet.of(filled);
    }

    FieldSet inputs(Set<String> filled) {
        BitSet numbers = new BitSet();
        for (String name : filled) {
            Optional.ofNullable(child(root, INPUT))
                    .map(all -> child(all, name))
                    .ifPresent(node -> numbers.set(number(node)));
        }
        return FieldSet.of(numbers);
    }

    /** The input that a path stands for, unless it is that of a row's field. */
    static Optional<String> inputAt(List<String> path) {
        return path.size() == 2 && path.get(0).equals(INPUT) ? Optional.of(path.get(1)) : Optional.empty();
    }

    FieldSet withoutInputs(FieldSet fields) {
        return root.children.containsKey(INPUT)
                ? fields.filter(number -> inputAt(paths.get(number)).isEmpty())
                : fields;
    }

    /** The mark of a disabled account, as a set of its own. */
    FieldSet disabled() {
        BitSet mark = new BitSet();
        Optional.ofNullable(child(root, DISABLED)).ifPresent(node -> mark.set(number(node)));
        return FieldSet.of(mark);
    }

    boolean isDisabled(FieldSet fields) {
        Node mark = root.children.get(DISABLED);
        return mark != null && fields.contains(mark.number);
    }

    FieldSet withoutDisabled(FieldSet fields) {
        return isDisabled(fields) ? fields.without(disabled()) : fields;
    }

    private void scan(JsonParser parser, @Nullable Node node, BitSet filled) throws IOException {
        JsonToken token = parser.currentToken();
        if (node == null) {
            parser.skipChildren();
        } else if (token == JsonToken.START_OBJECT) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                scan(parser, child(node, name), filled);
            }
        } else if (token == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                scan(parser, node, filled);
            }
        } else if (token != JsonToken.VALUE_NULL && (token != JsonToken.VALUE_STRING || parser.getTextLength() > 0)) {
            filled.set(number(node));
        }
    }

    private @Nullable Node child(Node parent, String name) {
        Node child = parent.children.get(name);
        if (child == null && room > 0) {
            room--;
            child = new Node(
                    Stream.concat(parent.path.stream(), Stream.of(name)).toList());
            parent.children.put(name, child);
        }
        return child;
    }

    private int number(Node node) {
        if (node.number < 0) {
            node.number = paths.size();
            paths.add(node.path);
        }
        return node.number;
    }
}
