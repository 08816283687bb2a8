package io.hcmconnect.benchmarks.rig;

/** Measurements that run together. The name, such as {@code decode-workday}, is what a pattern picks it by. */
public record Suite(String name, Body body) {
    /** Measures, and adds rows to tables. It throws if a contender fails or gives wrong values. */
    @FunctionalInterface
    public interface Body {
        void run(Bench bench) throws Exception;
    }
}
