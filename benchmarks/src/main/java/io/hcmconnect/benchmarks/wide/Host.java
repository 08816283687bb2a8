package io.hcmconnect.benchmarks.wide;

/**
 * Does one job at a {@link Site} as a user of one interface would, over a new connection. Records go to the site's
 * output. Anything short of full success throws. Opening and closing it are not timed.
 */
interface Host extends AutoCloseable {
    void read(Job.Read job) throws Exception;

    void watch(Job.Watch job) throws Exception;

    default void write(Job.Write job) throws Exception {
        throw new UnsupportedOperationException();
    }

    default void runFlow() throws Exception {
        throw new UnsupportedOperationException();
    }

    default void describe(String object) throws Exception {
        throw new UnsupportedOperationException();
    }

    @Override
    default void close() {}
}
