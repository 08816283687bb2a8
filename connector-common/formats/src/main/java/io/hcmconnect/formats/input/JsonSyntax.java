package io.hcmconnect.formats.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.limit.ValueLimit;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Results;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** JSON objects, one after another or in an array. */
final class JsonSyntax implements RowSyntax {
    /** What the parser adds to a message for programmers. */
    private static final String PARSER_ADVICE =
            "(?s)( \\((start marker at|for \\w+ starting|not recognized)|: enable `|, from `).*";

    private final InputText text;
    private final Structure expected;
    private final boolean exact;
    private final boolean array;

    /** @param exact whether members that are not expected are left out */
    JsonSyntax(InputText text, String head, Structure expected, boolean exact) {
        this.exact = exact;
        this.text = text;
        this.expected = expected;
        this.array = head.stripLeading().startsWith("[");
    }

    @Override
    public Results<Raw> rows(Consumer<ConnectorException> errors) {
        FieldNameMatcher names = new FieldNameMatcher();
        List<String> expectedNames =
                exact ? expected.fields().stream().map(Field::name).toList() : List.of();
        return new ParsedRows<JsonParser, Raw>(text) {
            private long line = 1;

            @Override
            JsonParser parser(BufferedReader reader) throws IOException {
                return JsonTrees.mapper().createParser(reader).enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            }

            @Override
            @Nullable
            Raw next(JsonParser parser) throws IOException {
                line = 0;
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    boolean outermost = token == JsonToken.START_ARRAY
                            && parser.getParsingContext().getNestingDepth() == 1;
                    if (outermost || token == JsonToken.END_ARRAY) {
                        continue;
                    }
                    line = parser.currentTokenLocation().getLineNr();
                    rowStarts(line);
                    JsonNode value = value(parser, line);
                    if (value instanceof ObjectNode row) {
                        row.remove(FieldNameMatcher.REASON);
                        ObjectNode values = renamed(row, expected, names);
                        return new Raw(line, exact ? values.retain(expectedNames) : values);
                    }
                    errors.accept(text.error(line, "a row is a JSON object, not %.40s.".formatted(value)));
                    line = 0;
                }
                return null;
            }

            @Override
            ConnectorException malformed(JsonProcessingException cause) {
                long at = line == 0 && cause.getLocation() != null
                        ? cause.getLocation().getLineNr()
                        : line;
                String reason = cause.getOriginalMessage().replaceFirst(PARSER_ADVICE, "");
                return text.error(at, "the JSON that starts here is malformed: " + reason);
            }
        };
    }

    private JsonNode value(JsonParser parser, long line) throws IOException {
        try {
            return JsonTrees.mapper().readTree(ValueLimit.ROW.counting(parser, "The row in line " + line));
        } catch (NumberFormatException e) {
            throw text.error(line, "a number's exponent is past the limit of " + JsonTrees.MAX_EXPONENT + ".");
        }
    }

    /** A name that fits no field, or a field that is already there, stays for the row's user to refuse. */
    private static ObjectNode renamed(ObjectNode row, Structure structure, FieldNameMatcher names) {
        ObjectNode result = JsonTrees.object();
        for (Map.Entry<String, JsonNode> member : row.properties()) {
            String name = names.field(structure, member.getKey())
                    .map(Field::name)
                    .filter(found -> !row.has(found) && !result.has(found))
                    .orElse(member.getKey());
            result.set(name, member.getValue());
        }
        return result;
    }

    @Override
    public RejectedRowWriter writer(Writer out) throws IOException {
        out.write(array ? "[" : "");
        return new RejectedRowWriter() {
            private String lead = array ? "\n" : "";

            @Override
            public void write(Json row, String reason) throws IOException {
                out.write(lead
                        + JsonTrees.write(((ObjectNode) JsonTrees.read(row)).put(FieldNameMatcher.REASON, reason)));
                lead = array ? ",\n" : "\n";
            }

            @Override
            public void close() throws IOException {
                out.write(array ? "\n]\n" : "\n");
                out.flush();
            }
        };
    }
}
