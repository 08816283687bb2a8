package io.hcmconnect.engine.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Producer;
import io.hcmconnect.engine.paging.ReadAhead;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.path.PathReader;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Some parents, whose children one request for each join can fetch. It yields them with the children nested. */
final class JoinBatch implements Producer, AutoCloseable {
    private final List<Child> children;
    private final PathReader links;
    private final Spool parents = new Spool();
    private final Map<Child, Set<Value>> wanted = new IdentityHashMap<>();

    JoinBatch(List<Child> children, PathReader links) {
        this.children = children;
        this.links = links;
        children.forEach(child -> wanted.put(child, new LinkedHashSet<>()));
    }

    void add(ReadItem item) {
        parents.add(item);
        if (item instanceof Document parent) {
            ObjectNode values = links.read(parent.json());
            children.forEach(child -> wanted(child).addAll(child.links(child.parentPath(), values)));
        }
    }

    /** The values to ask for, in the order in which parents first had them. */
    Set<Value> wanted(Child child) {
        return Objects.requireNonNull(wanted.get(child));
    }

    boolean isEmpty() {
        return parents.size() == 0;
    }

    /**
     * Moves the leading parents to one batch, as long as they need only the given values, and the others to a second.
     * The first gets at least one parent.
     */
    void divide(Map<Child, Set<Value>> room, JoinBatch first, JoinBatch rest) {
        parents.drainTo(item -> {
            boolean stays = first.isEmpty() || (rest.isEmpty() && needsOnly(room, item));
            (stays ? first : rest).add(item);
        });
    }

    private boolean needsOnly(Map<Child, Set<Value>> room, ReadItem item) {
        if (!(item instanceof Document parent)) {
            return true;
        }
        ObjectNode values = links.read(parent.json());
        return children.stream()
                .allMatch(child ->
                        room.getOrDefault(child, Set.of()).containsAll(child.links(child.parentPath(), values)));
    }

    @Override
    public void produce(Sink sink) {
        try (parents) {
            List<Map<Value, List<Json>>> found = fetch(sink);
            parents.drainTo(item -> sink.add(item instanceof Document parent ? nest(parent, found) : item));
        }
    }

    @Override
    public void close() {
        parents.close();
    }

    /** All children are read at once, each into its own spool. */
    private List<Map<Value, List<Json>>> fetch(Sink sink) {
        List<Map<Value, List<Json>>> found = new ArrayList<>();
        List<Producer> reads = new ArrayList<>();
        for (Child child : children) {
            Map<Value, List<Json>> byLink = new HashMap<>();
            found.add(byLink);
            if (!wanted(child).isEmpty()) {
                reads.add(remarks -> fetch(child, byLink, remarks));
            }
        }
        try (Results<ReadItem> remarks = ReadAhead.inOrder(reads.iterator(), children.size())) {
            remarks.forEachRemaining(sink::add);
        }
        return found;
    }

    private void fetch(Child child, Map<Value, List<Json>> byLink, Sink remarks) {
        PathReader reader = PathReader.of(List.of(child.childPath()));
        try (Results<ReadItem> items = new SplitRead(child.source(), child.read(List.copyOf(wanted(child)))).open()) {
            items.forEachRemaining(item -> {
                if (item instanceof Document document) {
                    for (Value link : child.links(child.childPath(), reader.read(document.json()))) {
                        byLink.computeIfAbsent(link, absent -> new ArrayList<>())
                                .add(document.json());
                    }
                } else if (item instanceof Rejected rejected) {
                    remarks.add(
                            new Rejected(rejected.key(), "In " + child.join().child() + ": " + rejected.reason()));
                } else {
                    remarks.add(item);
                }
            });
        }
    }

    private Document nest(Document parent, List<Map<Value, List<Json>>> found) {
        ObjectNode values = links.read(parent.json());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        byte[] record = parent.json().bytes();
        // Both sides are compact JSON already, so the children go in before the closing brace, unparsed.
        out.write(record, 0, record.length - 1);
        for (int i = 0; i < children.size(); i++) {
            Child child = children.get(i);
            Map<Value, List<Json>> byLink = found.get(i);
            String name = JsonTrees.write(TextNode.valueOf(child.join().name())).toString();
            out.writeBytes(((out.size() > 1 ? "," : "") + name + ":[").getBytes(StandardCharsets.UTF_8));
            int start = out.size();
            for (Value link : child.links(child.parentPath(), values)) {
                for (Json member : byLink.getOrDefault(link, List.of())) {
                    if (out.size() > start) {
                        out.write(',');
                    }
                    out.writeBytes(member.bytes());
                }
            }
            out.write(']');
        }
        out.write('}');
        return parent.withJson(Json.wrap(out.toByteArray()));
    }
}
