package io.hcmconnect.flows.definition;

import io.hcmconnect.formats.yaml.YamlNode;
import io.hcmconnect.spi.result.Change;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What happens to a record between source and target.
 *
 * @param doneWhen where it holds, nothing is sent
 * @param waitUntil until it holds, nothing is sent and the record is read again on each run
 * @param rows a list, each member of which gives a row
 * @param keepsWithoutRows whether a record whose list is empty gives one row all the same; absent leaves it to the target
 * @param orphans what becomes of a row that its record no longer has, or of what is at its old address
 * @param targetKey the fields of a row by which the target knows it: absent to work that out, and empty for none
 */
public record Steps(
        Optional<Located> doneWhen,
        Optional<Located> waitUntil,
        Optional<Located> rows,
        Optional<Boolean> keepsWithoutRows,
        Optional<Located> filter,
        Optional<MapSpec.Group> map,
        Optional<List<Located>> targetKey,
        ChangeRoute onDelete,
        ChangeRoute onAnnouncement,
        ChangeRoute orphans) {
    private enum OrphanWord {
        KEEP,
        DELETE
    }

    private enum WithoutRows {
        KEEP,
        SKIP
    }

    private enum Word {
        IGNORE,
        SEND,
        DELETE
    }

    /** For a delete or an announcement. */
    public ChangeRoute route(Change.Kind kind) {
        return kind == Change.Kind.DELETE ? onDelete : onAnnouncement;
    }

    static Steps read(YamlSection flow) {
        Optional<MapSpec.Group> map = mapWithRecordTypes(flow);
        ChangeRoute onDelete = route(flow, "onDelete", Optional.empty());
        return new Steps(
                flow.text("doneWhen"),
                flow.text("waitUntil"),
                flow.text("rows"),
                flow.choice("withoutRows", WithoutRows.class).map(WithoutRows.KEEP::equals),
                flow.text("filter"),
                map,
                Optional.of(flow.list("targetKey"))
                        .filter(any -> flow.has("targetKey"))
                        .map(fields -> fields.stream()
                                .filter(field -> !field.text().equals("none"))
                                .toList()),
                onDelete,
                route(flow, "onAnnouncement", map),
                orphans(flow, onDelete));
    }

    private static ChangeRoute orphans(YamlSection flow, ChangeRoute onDelete) {
        Optional<OrphanWord> word = flow.choice("orphans", OrphanWord.class);
        if (onDelete instanceof ChangeRoute.Delete) {
            word.filter(OrphanWord.KEEP::equals)
                    .ifPresent(
                            any -> flow.errors()
                                    .add(
                                            flow.placeOf("orphans"),
                                            "'onDelete: delete' deletes a record's old rows too. To keep them, give onDelete a 'map' and a 'target' instead."));
            return onDelete;
        }
        return word.<ChangeRoute>map(said -> said == OrphanWord.KEEP
                        ? new ChangeRoute.Ignore()
                        : new ChangeRoute.Delete(flow.placeOf("orphans")))
                .orElse(new ChangeRoute.Unspecified());
    }

    /** @param usual the map that {@code send} stands for */
    private static ChangeRoute route(YamlSection flow, String key, Optional<MapSpec.Group> usual) {
        if (flow.hasSection(key)) {
            YamlSection route = flow.section(key).orElseThrow();
            Optional<MapSpec.Group> map = route.section("map").map(Steps::group);
            Optional<TargetSpec> target = route.section("target")
                    .flatMap(own -> flow.section("target").map(own::over))
                    .flatMap(TargetReader::read);
            route.refuseOtherKeys();
            if (!route.has("map") && !route.has("target")) {
                flow.errors().add(route.place(), "give a 'map', a 'target' or both.");
            }
            return new ChangeRoute.Send(route.place(), map.or(() -> usual), target);
        }
        return flow.choice(key, Word.class)
                .<ChangeRoute>map(word -> {
                    if (word == Word.IGNORE) {
                        return new ChangeRoute.Ignore();
                    } else if (word == Word.DELETE) {
                        if (!key.equals("onDelete")) {
                            flow.errors()
                                    .add(
                                            flow.placeOf(key),
                                            "an announcement cannot be deleted. Write 'send' or 'ignore'.");
                        }
                        return new ChangeRoute.Delete(flow.placeOf(key));
                    } else if (usual.stream()
                            .flatMap(MapSpec::calculations)
                            .noneMatch(value -> value.text().matches("(?s).*\\bchange\\.(kind|event)\\b.*"))) {
                        flow.errors()
                                .add(
                                        flow.placeOf(key),
                                        key.equals("onDelete")
                                                ? "a delete has no record. Write 'delete' or 'ignore', or give it its own 'map' or 'target'."
                                                : "the target could not tell an announcement from a change that has taken effect. Map change.kind or change.event.");
                    }
                    return new ChangeRoute.Send(flow.placeOf(key), usual, Optional.empty());
                })
                .orElse(new ChangeRoute.Unspecified());
    }

    /** Each entry of {@code records} is one more field of the row, after those of {@code map}. */
    private static Optional<MapSpec.Group> mapWithRecordTypes(YamlSection flow) {
        Optional<MapSpec.Group> map = flow.section("map").map(Steps::group);
        Optional<YamlSection> records = flow.section("records");
        if (records.isEmpty()) {
            return map;
        } else if (flow.has("rows")) {
            flow.errors().add(flow.placeOf("rows"), "with 'records', give 'rows' within the record type that repeats.");
        }
        Map<String, MapSpec> fields =
                new LinkedHashMap<>(map.map(MapSpec.Group::fields).orElse(Map.of()));
        for (String name : records.get().keys()) {
            records.get().section(name).map(Steps::recordType).ifPresent(type -> {
                if (fields.put(name, type) != null) {
                    flow.errors().add(type.place(), "'map' has a field of this name too.");
                }
            });
        }
        return Optional.of(new MapSpec.Group(records.get().place(), Collections.unmodifiableMap(fields)));
    }

    private static MapSpec.RecordType recordType(YamlSection type) {
        if (!type.has("map")) {
            type.required("map");
        }
        MapSpec.Group map = type.section("map").map(Steps::group).orElse(new MapSpec.Group(type.place(), Map.of()));
        MapSpec.RecordType read = new MapSpec.RecordType(type.place(), type.text("rows"), type.text("filter"), map);
        type.refuseOtherKeys();
        return read;
    }

    static MapSpec.Group group(YamlSection section) {
        Map<String, MapSpec> fields = new LinkedHashMap<>();
        for (String name : section.keys()) {
            fields.put(name, value(section.placeOf(name), section.node(name).orElseThrow(), section.errors()));
        }
        return new MapSpec.Group(section.place(), Collections.unmodifiableMap(fields));
    }

    private static MapSpec value(Located place, YamlNode node, FlowErrors errors) {
        if (node instanceof YamlNode.Mapping mapping) {
            return group(new YamlSection(place, mapping.entries(), errors));
        } else if (node instanceof YamlNode.Sequence list) {
            return new MapSpec.Members(
                    place,
                    list.members().stream()
                            .map(member -> value(new Located(place.key(), member.line(), ""), member, errors))
                            .toList());
        }
        return new MapSpec.Calculated(place.withText(((YamlNode.Text) node).text()));
    }
}
