package io.hcmconnect.server.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.server.edit.YamlDocument;
import io.hcmconnect.server.refusal.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A flow with blanks for the names of a folder.
 *
 * @param needs what must be set up, in words
 * @param variants the same job for different kinds of connection, all with the same blanks. The first that fits is used.
 */
public record FlowTemplate(String id, String title, String description, String needs, List<ObjectNode> variants) {
    /** Stands in a template where the builder is to choose a name. */
    static final String BLANK = "?";

    private static final List<FlowTemplate> ALL = Stream.of(
                    "nightly-extract",
                    "payroll-delta",
                    "benefits-file",
                    "staff-table",
                    "employee-delta",
                    "joiners",
                    "hire-event",
                    "accounts",
                    "address-to-hr",
                    "email-write-back",
                    "primary-email",
                    "cost-centres")
            .map(FlowTemplate::read)
            .toList();

    public static List<FlowTemplate> all() {
        return ALL;
    }

    public static FlowTemplate named(String id) {
        return ALL.stream()
                .filter(template -> template.id().equals(id))
                .findFirst()
                .orElseThrow(() -> RefusedException.notFound("template", id));
    }

    /** Each of a file's {@code variants} adds top-level keys to its {@code flow}. */
    private static FlowTemplate read(String id) {
        try (InputStream in = Objects.requireNonNull(FlowTemplate.class.getResourceAsStream(id + ".yaml"))) {
            ObjectNode file =
                    YamlDocument.read(new String(in.readAllBytes(), UTF_8)).orElseThrow();
            ObjectNode flow = file.withObjectProperty("flow");
            List<ObjectNode> variants = file.path("variants")
                    .valueStream()
                    .<ObjectNode>map(own -> flow.deepCopy().setAll((ObjectNode) own))
                    .toList();
            JsonNode description = flow.path("description");
            return new FlowTemplate(
                    id,
                    file.path("title").asText(),
                    description.asText(),
                    file.path("needs").asText(),
                    variants.isEmpty() ? List.of(flow) : variants);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
