package io.hcmconnect.flows.destination;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.flows.calc.Declarations;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.wire.http.Reply;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a REST service said, as far as a flow looks at it. */
record RestReply(int status, String text, JsonNode json) {
    /** Enough for any verdict on a message. What follows is not read. */
    private static final int MAX_BYTES = 1 << 20;

    private static final int QUOTED_CHARACTERS = 300;
    private static final List<String> EXPLAINING =
            List.of("code", "error", "title", "message", "detail", "reason", "description", "error_description");

    /** What {@code successWhen} may use. */
    static Declarations names(Parameters parameters) {
        return parameters.names().with(Field.of("status", Scalar.INTEGER)).with(Field.of("reply", Structure.EMPTY));
    }

    static RestReply read(Reply reply) throws IOException {
        byte[] bytes = reply.body().readNBytes(MAX_BYTES);
        String text = new String(bytes, StandardCharsets.UTF_8).strip();
        Optional<JsonNode> json = text.startsWith("{") || text.startsWith("[")
                ? new ValidationErrors().attempt(() -> JsonTrees.read(Json.wrap(bytes)))
                : Optional.empty();
        return new RestReply(reply.status(), text, json.orElse(MissingNode.getInstance()));
    }

    Scope in(Scope scope) {
        return scope.with("status", IntNode.valueOf(status)).with("reply", json);
    }

    /** Many services answer 200 whatever happens, and say this instead. */
    boolean saysThatItFailed() {
        return Stream.of("success", "ok")
                .anyMatch(name -> json.path(name).asText().equalsIgnoreCase("false"));
    }

    /** Its explanation. Quotes are kept and closed, since a stored reason masks whatever stands between them. */
    String explanation() {
        String said = EXPLAINING.stream()
                .flatMap(name -> json.findValues(name).stream())
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .distinct()
                .collect(Collectors.joining(" "));
        String whole = (said.isEmpty() ? text.replace("\\\"", "'") : said).replaceAll("\\s+", " ");
        if (whole.length() <= QUOTED_CHARACTERS) {
            return whole;
        }
        return whole.substring(0, QUOTED_CHARACTERS).replaceFirst("(?<![\\p{L}\\d.])[\"'][^\"']*$", "") + "...";
    }
}
