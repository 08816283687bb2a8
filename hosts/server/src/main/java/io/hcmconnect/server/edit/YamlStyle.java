package io.hcmconnect.server.edit;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.text.Typography;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;
import org.yaml.snakeyaml.serializer.Serializer;

/** Writes new YAML as a person would: quotes only where needed, and short lists on one line. */
final class YamlStyle {
    private static final int SHORT_LIST = 90;

    private YamlStyle() {}

    /** @param inline whether the collection's own members are each written on one line */
    static String write(JsonNode collection, boolean inline) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        Resolver allText = new Resolver() {
            @Override
            protected void addImplicitResolvers() {}
        };
        StringWriter text = new StringWriter();
        Serializer serializer = new Serializer(new Emitter(text, options), allText, options, null);
        try {
            serializer.open();
            serializer.serialize(collection(collection, FlowStyle.BLOCK, inline));
            serializer.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().stripTrailing().stripIndent() + "\n";
    }

    private static Node node(JsonNode value, boolean inline) {
        if (value.isValueNode()) {
            return scalar(value.asText(), inline);
        }
        boolean shortList = value.isArray()
                && value.valueStream().allMatch(JsonNode::isValueNode)
                && value.toString().length() <= SHORT_LIST;
        return collection(value, inline || shortList ? FlowStyle.FLOW : FlowStyle.BLOCK, inline || shortList);
    }

    private static Node collection(JsonNode value, FlowStyle style, boolean inline) {
        return value.isArray()
                ? new SequenceNode(
                        Tag.SEQ,
                        value.valueStream().map(member -> node(member, inline)).toList(),
                        style)
                : new MappingNode(
                        Tag.MAP,
                        value.propertyStream()
                                .map(entry ->
                                        new NodeTuple(scalar(entry.getKey(), inline), node(entry.getValue(), inline)))
                                .toList(),
                        style);
    }

    /** Always on one line, so that a comment can follow it. */
    private static Node scalar(String text, boolean inline) {
        boolean escaped = text.isEmpty()
                || text.matches("(?s).*[\\p{Cc}\\u2028\\u2029].*")
                || Typography.adviceOnBare(text).isPresent()
                || wouldDoubleApostrophes(text, inline);
        return new ScalarNode(Tag.STR, text, null, null, escaped ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN);
    }

    /** Where text needs quotes the emitter takes single ones, which makes a filter or a formula hard to read. */
    private static boolean wouldDoubleApostrophes(String text, boolean inline) {
        return text.contains("'")
                && (text.matches("['!\\[{].*|.*(: | #).*") || (inline && text.matches(".*[,?\\[\\]{}].*")));
    }
}
