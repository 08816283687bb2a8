package io.hcmconnect.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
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
    private record Item(String name, Node value, JsonNode content, int lead, int start, int end) {}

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
        List<Map.Entry<String, JsonNode>> members = members(wanted);
        List<Item> unused = new ArrayList<>(items);
        List<Optional<Item>> matches = match(members, unused);
        for (int i = 0; i < members.size(); i++) {
            String key = members.get(i).getKey();
            JsonNode value = members.get(i).getValue();
            JsonNode alone = alone(wanted, members.get(i));
            Item item = matches.get(i).orElse(null);
            int position = item != null
                    ? item.start()
                    : items.get(Math.min(i, items.size() - 1)).end();
            while (!unused.isEmpty() && unused.get(0).start() < position) {
                keepComments(unused.remove(0), indent);
            }
            if (item == null) {
                out.append(YamlStyle.write(alone, false).indent(indent.length()));
            } else if (!item.name().equals(key)) {
                copy(item.lead(), item.start());
                respell(item, indent, alone);
            } else {
                item(item, indent, wanted.isObject() ? old.path(key) : value, value, alone);
            }
        }
        unused.forEach(item -> keepComments(item, indent));
    }

    /**
     * The old item of each member, which is taken from the unused ones. A member that is new where an old one has gone is
     * that one, renamed or edited, if their values start with the same word: {@code fte} and {@code fte as share}.
     */
    private static List<Optional<Item>> match(List<Map.Entry<String, JsonNode>> members, List<Item> unused) {
        List<Optional<Item>> matches = new ArrayList<>();
        members.forEach(member -> matches.add(take(unused, item -> item.name().equals(member.getKey()))));
        for (int i = 0; i < members.size(); i++) {
            String word = firstWord(members.get(i).getValue());
            if (matches.get(i).isEmpty()) {
                matches.set(
                        i,
                        take(
                                unused,
                                item -> !word.isEmpty()
                                        && firstWord(item.content()).equals(word)));
            }
        }
        return matches;
    }

    private static Optional<Item> take(List<Item> unused, Predicate<Item> wanted) {
        Optional<Item> found = unused.stream().filter(wanted).findFirst();
        found.ifPresent(unused::remove);
        return found;
    }

    private static String firstWord(JsonNode value) {
        return value.isValueNode() ? value.asText().replaceFirst("(?s)[\\s\\[].*", "") : value.toString();
    }

    private static List<Map.Entry<String, JsonNode>> members(JsonNode collection) {
        return collection.isObject()
                ? List.copyOf(collection.properties())
                : collection
                        .valueStream()
                        .map(member -> Map.entry(member.toString(), member))
                        .toList();
    }

    /** A collection of the same kind that holds just this key or member. */
    private static JsonNode alone(JsonNode collection, Map.Entry<String, JsonNode> member) {
        return collection.isObject()
                ? JsonTrees.object().set(member.getKey(), member.getValue())
                : JsonNodeFactory.instance.arrayNode().add(member.getValue());
    }

    /** @param alone a collection that holds just this key or member */
    private void item(Item item, String indent, JsonNode old, JsonNode wanted, JsonNode alone) {
        copy(item.lead(), item.start());
        if (YamlDocument.same(old, wanted)) {
            copy(item.start(), item.end());
        } else if (isBlock(item.value()) && old.getNodeType() == wanted.getNodeType() && !wanted.isEmpty()) {
            copy(item.start(), item.start() + 1);
            block(item.value(), item.start() + 1, old, wanted);
        } else if (hasCommentedMembers(item)
                && old.getNodeType() == wanted.getNodeType()
                && alone.isObject()
                && !wanted.isEmpty()) {
            unfold(item, indent, wanted);
        } else {
            respell(item, indent, alone);
        }
    }

    private void respell(Item item, String indent, JsonNode alone) {
        comments.subMap(item.start() + 1, item.end()).values().forEach(comment -> line(indent + comment.strip()));
        boolean inline = item.value() instanceof MappingNode && !isBlock(item.value());
        write(YamlStyle.write(alone, inline), indent, comments.getOrDefault(item.start(), ""));
    }

    /** Whether it is a collection in brackets that runs over several lines, with comments among them. */
    private boolean hasCommentedMembers(Item item) {
        return item.value() instanceof CollectionNode<?>
                && item.end() > item.start() + 1
                && !comments.subMap(item.start(), item.end()).isEmpty();
    }

    /** Gives each member of such a collection a line, so that a comment stays with the last member of the line it was on. */
    private void unfold(Item item, String indent, JsonNode wanted) {
        List<Item> items = items(item.value(), item.start() + 1, item.content());
        List<Map.Entry<String, JsonNode>> members = members(wanted);
        List<Optional<Item>> matches = match(members, new ArrayList<>(items));
        TreeMap<Integer, String> left = new TreeMap<>(comments.subMap(item.start(), item.end()));
        String key = YamlStyle.write(JsonTrees.object().put(item.name(), "x"), false);
        line(indent + key.substring(0, key.length() - " x\n".length()));
        String inner = indent + "  ";
        for (int i = 0; i < members.size(); i++) {
            String comment = "";
            if (matches.get(i).isPresent()) {
                Item member = matches.get(i).get();
                Map<Integer, String> above = left.subMap(member.lead(), member.start());
                above.values().forEach(text -> line(inner + text.strip()));
                above.clear();
                boolean endsItsLine = items.stream()
                        .skip(items.indexOf(member) + 1L)
                        .noneMatch(later -> later.start() == member.start());
                comment = endsItsLine ? Objects.requireNonNullElse(left.remove(member.start()), "") : "";
            }
            write(YamlStyle.write(alone(wanted, members.get(i)), false), inner, comment);
        }
        left.values().forEach(text -> line(inner + text.strip()));
    }

    /** @param comment ends the first line */
    private void write(String yaml, String indent, String comment) {
        String text = yaml.indent(indent.length());
        int firstBreak = text.indexOf('\n');
        out.append(text, 0, firstBreak).append(comment).append(text.substring(firstBreak));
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
                    name,
                    values.get(i),
                    node instanceof MappingNode ? content.path(name) : content.path(i),
                    Math.min(lead, start),
                    start,
                    Math.max(start + 1, end(values.get(i))));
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
