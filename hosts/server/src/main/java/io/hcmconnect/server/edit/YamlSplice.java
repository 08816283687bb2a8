package io.hcmconnect.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.CommentToken;
import org.yaml.snakeyaml.tokens.Token;

/**
 * Edits YAML by whole lines. A key or list member that did not change keeps its lines as they are, and takes the
 * comments above it wherever it moves. No comment is dropped, not even that of a key that is removed.
 */
final class YamlSplice {
    /**
     * A key with its value, or a list's member.
     *
     * @param lead where the comments and blank lines above it start
     * @param end the line after its last
     */
    private record Item(String name, Node value, int lead, int start, int end) {}

    private final List<String> lines;
    private final MappingNode root;
    /** Each comment with the spaces before it, by line. */
    private final TreeMap<Integer, String> comments = new TreeMap<>();

    private final StringBuilder out = new StringBuilder();

    /** @param text valid YAML, with line feeds */
    YamlSplice(String text) {
        lines = List.of(text.split("\n"));
        root = (MappingNode) StreamSupport.stream(
                        new Yaml().composeAll(new StringReader(text)).spliterator(), false)
                .findFirst()
                .orElseThrow();
        ScannerImpl scanner = new ScannerImpl(new StreamReader(text), new LoaderOptions().setProcessComments(true));
        while (!scanner.checkToken(Token.ID.StreamEnd)) {
            if (scanner.getToken() instanceof CommentToken comment
                    && comment.getStartMark().getLine() < lines.size()) {
                int line = comment.getStartMark().getLine();
                Matcher found = Pattern.compile(" *#" + Pattern.quote(comment.getValue()) + "$")
                        .matcher(lines.get(line));
                if (found.find()) {
                    comments.put(line, found.group());
                }
            }
        }
    }

    String allComments() {
        return comments.values().stream().map(comment -> comment.strip() + "\n").collect(Collectors.joining());
    }

    /** Call it once. An odd layout can make the result wrong, so the caller reads it back. */
    String merge(ObjectNode old, ObjectNode wanted) {
        if (!isBlock(root)) {
            return "";
        }
        int first = root.getStartMark().getLine();
        copy(0, first);
        block(root, first, old, wanted);
        copy(end(root), lines.size());
        return out.toString();
    }

    private void block(Node node, int from, JsonNode old, JsonNode wanted) {
        List<Item> items = items(node, from, old);
        String indent = lines.get(items.get(0).start()).replaceFirst("\\S.*", "");
        List<Map.Entry<String, JsonNode>> members = wanted.isObject()
                ? List.copyOf(wanted.properties())
                : wanted.valueStream()
                        .map(member -> Map.entry(member.toString(), member))
                        .toList();
        List<Item> unused = new ArrayList<>(items);
        List<Optional<Item>> matches = new ArrayList<>();
        for (Map.Entry<String, JsonNode> member : members) {
            Optional<Item> match = unused.stream()
                    .filter(item -> item.name().equals(member.getKey()))
                    .findFirst();
            match.ifPresent(unused::remove);
            matches.add(match);
        }
        for (int i = 0; i < members.size(); i++) {
            String key = members.get(i).getKey();
            JsonNode value = members.get(i).getValue();
            JsonNode alone = wanted.isObject()
                    ? JsonTrees.object().set(key, value)
                    : JsonNodeFactory.instance.arrayNode().add(value);
            Item item = matches.get(i).orElse(null);
            int position = item != null
                    ? item.start()
                    : items.get(Math.min(i, items.size() - 1)).end();
            while (!unused.isEmpty() && unused.get(0).start() < position) {
                keepComments(unused.remove(0), indent);
            }
            if (item == null) {
                out.append(YamlStyle.write(alone, false).indent(indent.length()));
            } else {
                item(item, indent, wanted.isObject() ? old.path(key) : value, value, alone);
            }
        }
        unused.forEach(item -> keepComments(item, indent));
    }

    /** @param alone a collection that holds just this key or member */
    private void item(Item item, String indent, JsonNode old, JsonNode wanted, JsonNode alone) {
        copy(item.lead(), item.start());
        if (YamlDocument.same(old, wanted)) {
            copy(item.start(), item.end());
        } else if (isBlock(item.value()) && old.getNodeType() == wanted.getNodeType() && !wanted.isEmpty()) {
            copy(item.start(), item.start() + 1);
            block(item.value(), item.start() + 1, old, wanted);
        } else {
            comments.subMap(item.start() + 1, item.end()).values().forEach(comment -> line(indent + comment.strip()));
            boolean inline = item.value() instanceof MappingNode && !isBlock(item.value());
            String text = YamlStyle.write(alone, inline).indent(indent.length());
            int firstBreak = text.indexOf('\n');
            out.append(text, 0, firstBreak)
                    .append(comments.getOrDefault(item.start(), ""))
                    .append(text.substring(firstBreak));
        }
    }

    private void keepComments(Item removed, String indent) {
        comments.subMap(removed.lead(), removed.end()).values().forEach(comment -> line(indent + comment.strip()));
    }

    private List<Item> items(Node node, int from, JsonNode content) {
        List<Item> items = new ArrayList<>();
        List<Node> values = values(node);
        int lead = from;
        for (int i = 0; i < values.size(); i++) {
            Node first = node instanceof MappingNode mapping
                    ? mapping.getValue().get(i).getKeyNode()
                    : values.get(i);
            String name = node instanceof MappingNode
                    ? ((ScalarNode) first).getValue()
                    : content.get(i).toString();
            int start = first.getStartMark().getLine();
            Item item = new Item(
                    name, values.get(i), Math.min(lead, start), start, Math.max(start + 1, end(values.get(i))));
            items.add(item);
            lead = item.end();
        }
        return items;
    }

    private int end(Node node) {
        if (isBlock(node)) {
            List<Node> values = values(node);
            return end(values.get(values.size() - 1));
        }
        return Math.min(
                lines.size(), node.getEndMark().getLine() + (node.getEndMark().getColumn() == 0 ? 0 : 1));
    }

    private static List<Node> values(Node collection) {
        return collection instanceof MappingNode mapping
                ? mapping.getValue().stream().map(NodeTuple::getValueNode).toList()
                : ((SequenceNode) collection).getValue();
    }

    private static boolean isBlock(Node node) {
        return node instanceof CollectionNode<?> collection && collection.getFlowStyle() == FlowStyle.BLOCK;
    }

    private void copy(int from, int to) {
        lines.subList(from, to).forEach(this::line);
    }

    private void line(String text) {
        out.append(text).append('\n');
    }
}
