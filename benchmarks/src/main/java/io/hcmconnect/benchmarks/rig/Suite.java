package io.hcmconnect.benchmarks.rig;

import java.util.List;

/**
 * Measurements that run together.
 *
 * @param name such as {@code decode-workday}
 * @param rows what a pattern picks it by: its name, or those of rows that can run alone
 */
public record Suite(String name, List<String> rows, Body body) {
    public Suite(String name, Body body) {
        this(name, List.of(name), body);
    }

    /** Measures, and adds rows to tables. It throws if a contender fails or gives wrong values. */
    @FunctionalInterface
    public interface Body {
        void run(Bench bench) throws Exception;
    }
}
