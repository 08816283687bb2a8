package io.hcmconnect.server.template;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.server.edit.FlowEnd;
import io.hcmconnect.server.folder.FlowFolder;
import io.hcmconnect.server.folder.FolderSnapshot;
import io.hcmconnect.server.folder.PgpKeyNames;
import io.hcmconnect.server.folder.SharedConnections;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.ObjectType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills a template's blanks with what a folder has. A connection fits by what it declares, whoever made it. */
public record TemplateFitter(FlowFolder folder, SharedConnections connections) {
    /**
     * @param key such as {@code source.connection}
     * @param problems why some connections could not be asked
     */
    public record Blank(String key, List<String> choices, List<String> problems) {}

    /** Where there is no SFTP server, or none is wanted, a file can be in this server's own folder. */
    private static final Map<String, String> LOCAL = Map.of("source.sftp", "in/", "target.sftp", "out/");

    public List<Blank> blanks(FlowTemplate template) {
        return keys(template).map(key -> blank(template, key)).toList();
    }

    /** @param chosen gives the name for each blank's key */
    public ObjectNode fit(FlowTemplate template, UnaryOperator<String> chosen) {
        ObjectNode flow = template.variants().stream()
                .filter(variant -> keys(template).allMatch(key -> fits(variant, key, chosen.apply(key))))
                .findFirst()
                .orElseThrow(() -> ConnectorException.invalid("This template needs " + template.needs() + "."))
                .deepCopy();
        keys(template).forEach(key -> fill(flow, key, chosen.apply(key)));
        if (flow.has("on")
                && !connections.with(
                        flow.at("/source/connection").asText(),
                        source -> source.events().isPresent())) {
            flow.remove("on");
        }
        return flow.put("name", freeName(flow.path("name").asText()));
    }

    private static Stream<String> keys(FlowTemplate template) {
        return keys("", template.variants().get(0));
    }

    private static Stream<String> keys(String above, JsonNode node) {
        return node.propertyStream()
                .flatMap(entry -> entry.getValue().asText().equals(FlowTemplate.BLANK)
                        ? Stream.of(above + entry.getKey())
                        : keys(above + entry.getKey() + ".", entry.getValue()));
    }

    private Blank blank(FlowTemplate template, String key) {
        List<String> choices = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (String name : candidates(key)) {
            try {
                if (template.variants().stream().anyMatch(variant -> fits(variant, key, name))) {
                    choices.add(name);
                }
            } catch (ConnectorException e) {
                problems.add(name + ": " + e.getMessage());
            }
        }
        return new Blank(key, choices, problems);
    }

    private List<String> candidates(String key) {
        return switch (last(key)) {
            case "connection" -> folder.look().names(FolderSnapshot.Kind.CONNECTION);
            case "rest" -> folder.look().names(FolderSnapshot.Kind.SERVICE);
            case "sftp" ->
                Stream.concat(folder.look().names(FolderSnapshot.Kind.SFTP).stream(), Stream.ofNullable(LOCAL.get(key)))
                        .toList();
            default -> PgpKeyNames.in(folder);
        };
    }

    private boolean fits(ObjectNode flow, String key, String name) {
        if (!last(key).equals("connection")) {
            return candidates(key).contains(name);
        }
        FlowEnd end = key.startsWith("source.") ? FlowEnd.SOURCE : FlowEnd.TARGET;
        return connections.with(name, connection -> serves(connection, end, flow));
    }

    private static boolean serves(Connection connection, FlowEnd end, ObjectNode flow) {
        JsonNode spec = flow.path(end.name().toLowerCase(Locale.ROOT));
        String object =
                spec.path(spec.has("operation") ? "operation" : "object").asText();
        if (end.unlisted(connection.browser()).stream()
                .anyMatch(kind -> !kind.options().isEmpty()
                        && kind.options().keySet().stream().allMatch(spec.path("options")::has))) {
            return true;
        }
        Stream<String> fields = end == FlowEnd.TARGET
                ? flow.path("map").propertyStream().map(Map.Entry::getKey)
                : spec.path("select").valueStream().map(path -> path.asText().replaceFirst("/.*", ""));
        return describe(connection, object)
                .filter(type -> end.takes(type.uses()))
                .filter(type -> !spec.has("changes") || type.uses().contains(ObjectType.Use.CHANGES))
                .map(type -> end == FlowEnd.TARGET ? type.input().orElse(type.record()) : type.record())
                .filter(shape -> fields.allMatch(field -> shape.field(field).isPresent()))
                .isPresent();
    }

    private static Optional<ObjectType> describe(Connection connection, String object) {
        try {
            return Optional.of(connection.browser().describe(object));
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.INVALID) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private static void fill(ObjectNode flow, String key, String name) {
        ObjectNode owner =
                flow.withObject("/" + key.substring(0, key.lastIndexOf('.')).replace('.', '/'));
        if (name.equals(LOCAL.get(key))) {
            ObjectNode others = owner.deepCopy();
            owner.removeAll()
                    .put("file", name + others.path("path").asText())
                    .setAll(others.remove(List.of("sftp", "path")));
        } else {
            owner.put(last(key), name);
        }
    }

    private String freeName(String wanted) {
        FolderSnapshot contents = folder.look();
        return IntStream.iterate(1, serial -> serial + 1)
                .mapToObj(serial -> serial == 1 ? wanted : wanted + "-" + serial)
                .filter(name -> contents.find(contents.idOf(name)).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private static String last(String key) {
        return key.substring(key.lastIndexOf('.') + 1);
    }
}
