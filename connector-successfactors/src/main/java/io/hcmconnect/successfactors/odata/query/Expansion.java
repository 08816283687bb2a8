package io.hcmconnect.successfactors.odata.query;

import io.hcmconnect.successfactors.odata.json.Layout;
import io.hcmconnect.successfactors.odata.metadata.Entity;
import io.hcmconnect.successfactors.odata.metadata.Navigation;
import io.hcmconnect.successfactors.odata.metadata.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tree of navigations that the selected paths go through. */
final class Expansion {
    private final Entity entity;
    private final Map<String, Expansion> children = new LinkedHashMap<>();

    private Expansion(Entity entity) {
        this.entity = entity;
    }

    static Expansion of(Schema schema, Entity root, List<String> paths) {
        Expansion tree = new Expansion(root);
        for (String path : paths) {
            Expansion node = tree;
            for (Navigation step : schema.navigations(root, path)) {
                node = node.children.computeIfAbsent(step.name(), name -> new Expansion(schema.entity(step.target())));
            }
        }
        return tree;
    }

    /** For {@code $expand}: the path to each leaf, which implies those above it. */
    List<String> paths() {
        List<String> paths = new ArrayList<>();
        children.forEach((name, child) -> {
            if (child.children.isEmpty()) {
                paths.add(name);
            }
            child.paths().forEach(below -> paths.add(name + "/" + below));
        });
        return paths;
    }

    /** For {@code $select}, which cannot look inside a complex value. */
    String selectable(String path) {
        String[] steps = path.split("/", 2);
        Expansion child = children.get(steps[0]);
        return child == null || steps.length == 1 ? steps[0] : steps[0] + "/" + child.selectable(steps[1]);
    }

    Layout layout() {
        Map<String, Layout> expanded = new HashMap<>();
        children.forEach((name, child) -> expanded.put(name, child.layout()));
        return Layout.of(entity, expanded);
    }

    boolean isDated() {
        return entity.startDate().isPresent() || children.values().stream().anyMatch(Expansion::isDated);
    }
}
