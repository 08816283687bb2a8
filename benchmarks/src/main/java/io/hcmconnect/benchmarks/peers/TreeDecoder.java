package io.hcmconnect.benchmarks.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Iterator;
import java.util.Map;

/** An OData page as a Jackson tree, cleaned in place. It knows no metadata, so numbers stay in their quotes. */
public final class TreeDecoder implements Decoder {
    private static final String DATE = "/Date(";

    private final ObjectMapper mapper = new ObjectMapper();
    private final JsonLines json = new JsonLines(mapper);

    @Override
    public void decode(InputStream page, OutputStream lines) throws IOException {
        JsonNode rows = mapper.readTree(page).path("d").path("results");
        rows.forEach(TreeDecoder::clean);
        json.write(rows, lines);
    }

    private static void clean(JsonNode row) {
        for (Iterator<Map.Entry<String, JsonNode>> fields = row.properties().iterator(); fields.hasNext(); ) {
            Map.Entry<String, JsonNode> field = fields.next();
            JsonNode value = field.getValue();
            if (value.isObject() && (field.getKey().equals("__metadata") || value.has("__deferred"))) {
                fields.remove();
            } else if (value.isTextual() && value.textValue().startsWith(DATE)) {
                field.setValue(TextNode.valueOf(instant(value.textValue())));
            }
        }
    }

    private static String instant(String text) {
        int offset = text.indexOf('+');
        long millis = Long.parseLong(text, DATE.length(), offset < 0 ? text.indexOf(')') : offset, 10);
        return Instant.ofEpochMilli(millis).toString();
    }
}
