package io.hcmconnect.tenants.workday;

import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Remembers which workers a query selected, so that only its first page costs a pass over the company. */
final class Selections {
    private static final int KEPT = 8;

    private final Map<Object, List<Integer>> recent = new LinkedHashMap<>(KEPT, 1, true);

    /** A first page always selects afresh. */
    List<Integer> get(Object query, boolean firstPage, Supplier<IntStream> select) {
        synchronized (this) {
            List<Integer> known = recent.get(query);
            if (known != null && !firstPage) {
                return known;
            }
        }
        List<Integer> selected = unboxed(select.get().toArray());
        synchronized (this) {
            recent.put(query, selected);
            if (recent.size() > KEPT) {
                recent.remove(recent.keySet().iterator().next());
            }
        }
        return selected;
    }

    private static List<Integer> unboxed(int[] indexes) {
        return new AbstractList<>() {
            @Override
            public Integer get(int position) {
                return indexes[position];
            }

            @Override
            public int size() {
                return indexes.length;
            }
        };
    }
}
