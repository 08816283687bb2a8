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
        boolean met = isFloor ? ratio >= bound : ratio <= bound;
        return (isFloor ? "at least " : "at most ")
                + BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString() + "x: " + verdict(met);
    }

    public static String verdict(boolean met) {
        return met ? "met" : "**missed**";
    }
}
