package io.hcmconnect.wire.xml;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The paths that are selected or captured, as a tree of their steps. Where there is no node, an element is copied whole
 * and nothing in it is captured.
 */
final class WantedPaths {
    private final Map<String, WantedPaths> steps = new HashMap<>();
    private final List<String> captured = new ArrayList<>();
    private boolean whole;

    /** @param selected null for the whole record */
    static WantedPaths of(@Nullable Collection<String> selected, Collection<String> captured) {
        WantedPaths root = new WantedPaths();
        for (String path : captured) {
            root.select(path).captured.add(path);
            if (path.endsWith("/" + MemberPlan.VALUE)) {
                root.at(path.substring(0, path.lastIndexOf('/'))).captured.add(path);
            }
        }
        if (selected != null) {
            selected.forEach(root::select);
        }
        root.spreadWhole(selected == null);
        return root;
    }

    private WantedPaths select(String path) {
        WantedPaths end = at(path);
        end.whole = true;
        return end;
    }

    private WantedPaths at(String path) {
        WantedPaths node = this;
        for (String step : path.split("/", -1)) {
            // Whether a member is called @name or #text depends on its siblings.
            node.whole |= step.startsWith("@") || step.startsWith("#");
            node = node.steps.computeIfAbsent(step, name -> new WantedPaths());
        }
        return node;
    }

    private void spreadWhole(boolean fromAbove) {
        whole |= fromAbove;
        steps.values().forEach(step -> step.spreadWhole(whole));
    }

    static @Nullable WantedPaths within(@Nullable WantedPaths owner, MemberPlan member) {
        return owner == null ? null : owner.steps.get(member.name);
    }

    /** Whether members that have no node here are left out. */
    boolean isSelective() {
        return !whole;
    }

    /** The captured paths that end at this element's text. */
    List<String> captured() {
        return captured;
    }
}
