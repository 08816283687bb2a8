package io.hcmconnect.benchmarks.rig;

import java.math.BigDecimal;

/** A bound on a ratio. */
public record Target(double bound, boolean isFloor) {
    public static Target atLeast(double bound) {
        return new Target(bound, true);
    }

    public static Target atMost(double bound) {
        return new Target(bound, false);
    }

    /** A table cell such as {@code at least 3x: met}. */
    public String verdict(double ratio) {
        return (isFloor ? "at least " : "at most ")
                + BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString() + "x: " + verdict(isMet(ratio));
    }

    private boolean isMet(double ratio) {
        return isFloor ? ratio >= bound : ratio <= bound;
    }

    /** A short cell, for a table whose text states the bound: the ratio, and a mark only if it falls short. */
    public String marked(double ratio) {
        return Table.times(ratio) + (isMet(ratio) ? "" : ": " + verdict(false));
    }

    public static String verdict(boolean met) {
        return met ? "met" : "**missed**";
    }
}
