package io.hcmconnect.flows.destination;

import io.hcmconnect.spi.query.Plan;
import java.util.List;
import java.util.Locale;

/**
 * The start of what a target would be sent, as its own writer spells it.
 *
 * @param table for a file whose columns have titles: those, and then the cells of the first rows. Otherwise empty.
 */
public record Excerpt(Plan plan, List<List<String>> table) {
    public static final Excerpt NOTHING = of(new Plan(List.of(), List.of()));

    static Excerpt of(Plan plan) {
        return new Excerpt(plan, List.of());
    }

    /** Says that a message has more rows than it shows. */
    static List<String> noteOnRows(long shown, long all) {
        return all > shown
                ? List.of(String.format(Locale.ROOT, "The first %,d of its %,d rows are shown.", shown, all))
                : List.of();
    }
}
