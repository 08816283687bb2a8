package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;

/** Holds answers against the OpenAPI document. */
final class Described {
    static final JsonNode DOCUMENT = read();

    private Described() {}

    /** Fails if the status is not described, or the JSON lacks a required property or has one that is not described. */
    static void check(String method, String path, int status, JsonNode answer) {
        DOCUMENT.path("paths").forEachEntry((template, item) -> {
            JsonNode responses = item.path(method.toLowerCase(Locale.ROOT)).path("responses");
            if (!responses.isMissingNode() && path.matches(template.replaceAll("\\{\\w+}", "[^/]+"))) {
                JsonNode response = resolve(responses.path(status < 400 ? String.valueOf(status) : "default"));
                assertThat(status >= 400 || !response.isMissingNode())
                        .as("%s gives %d", template, status)
                        .isTrue();
                JsonNode schema =
                        response.path("content").path("application/json").path("schema");
                if (!schema.isMissingNode()) {
                    conform(template, answer, schema);
                }
            }
        });
    }

    static JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? DOCUMENT.requiredAt(node.get("$ref").asText().substring(1)) : node;
    }

    private static void conform(String place, JsonNode value, JsonNode reference) {
        JsonNode schema = resolve(reference);
        if (schema.has("anyOf")) {
            conform(place, value, schema.get("anyOf").get(value.has("state") ? 1 : 0));
            return;
        }
        String type = value.isIntegralNumber()
                ? "integer"
                : value.getNodeType().name().toLowerCase(Locale.ROOT);
        assertThat(type).as(place).isEqualTo(schema.path("type").asText());
        if (schema.has("enum")) {
            assertThat(schema.get("enum")).as(place).contains(value);
        }
        schema.path("required")
                .forEach(key -> assertThat(value.has(key.asText()))
                        .as("%s has %s", place, key)
                        .isTrue());
        if (schema.has("properties")) {
            value.forEachEntry((key, member) ->
                    conform(place + " " + key, member, schema.get("properties").path(key)));
        } else if (value.isArray()) {
            value.forEach(member -> conform(place, member, schema.path("items")));
        }
    }

    private static JsonNode read() {
        try (InputStream in = Described.class.getResourceAsStream("api/openapi.yaml")) {
            return new YAMLMapper().readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
