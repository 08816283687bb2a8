package io.hcmconnect.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.Selection;
import io.hcmconnect.engine.text.ValidationErrors;
import java.util.List;
import java.util.Optional;

/** A flow's document as the forms edit it, in which each entry of the select list names one field. */
public final class FlowDocument {
    private static final String SELECT = "select";

    private FlowDocument() {}

    /** Nothing if the text is not YAML. */
    public static Optional<ObjectNode> read(String text) {
        Optional<ObjectNode> document = YamlDocument.read(text);
        document.flatMap(FlowDocument::source).ifPresent(source -> source.set(SELECT, oneByOne(source.get(SELECT))));
        return document;
    }

    /** As {@link YamlDocument#write}. A select list that was not edited keeps its spelling, such as {@code a, b}. */
    public static String write(ObjectNode document, String old) {
        ObjectNode wanted = document.deepCopy();
        YamlDocument.read(old)
                .flatMap(FlowDocument::source)
                .ifPresent(before -> source(wanted)
                        .filter(now -> now.get(SELECT).equals(oneByOne(before.get(SELECT))))
                        .ifPresent(now -> now.set(SELECT, before.get(SELECT))));
        return YamlDocument.write(wanted, old);
    }

    private static Optional<ObjectNode> source(ObjectNode document) {
        return document.get("source") instanceof ObjectNode source && source.has(SELECT)
                ? Optional.of(source)
                : Optional.empty();
    }

    private static JsonNode oneByOne(JsonNode select) {
        List<JsonNode> entries = FieldPath.members(select);
        if (!entries.stream().allMatch(JsonNode::isTextual)) {
            return select;
        }
        ArrayNode single = JsonNodeFactory.instance.arrayNode();
        // An entry with a mistake stays whole, for its author to mend.
        entries.stream()
                .map(JsonNode::asText)
                .flatMap(entry ->
                        new ValidationErrors().attempt(() -> Selection.split(entry)).orElse(List.of(entry)).stream())
                .forEach(single::add);
        return single;
    }
}
