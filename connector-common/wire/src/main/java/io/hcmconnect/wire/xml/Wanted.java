package io.hcmconnect.wire.xml;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The paths whose values are captured, as a tree of their steps. */
final class Wanted {
    private final Map<String, Wanted> steps = new HashMap<>();
    private final List<String> paths = new ArrayList<>();

    static Wanted of(Collection<String> paths) {
        Wanted root = new Wanted();
        for (String path : paths) {
            Wanted owner = root;
            Wanted last = root;
            for (String step : path.split("/")) {
                owner = last;
                last = last.steps.computeIfAbsent(step, name -> new Wanted());
            }
            last.paths.add(path);
            if (path.endsWith("/" + Slot.VALUE)) {
                owner.paths.add(path);
            }
        }
        return root;
    }

    static @Nullable Wanted within(@Nullable Wanted owner, Slot member) {
        return owner == null ? null : owner.steps.get(member.name);
    }

    /** Those that end at this element's text. */
    List<String> paths() {
        return paths;
    }
}
