package io.hcmconnect.acceptance.faults;

import io.hcmconnect.spi.Connection;
import java.util.Set;
import java.util.function.Function;

/**
 * Something that a user asks of a connector.
 *
 * @param setUp prepares the tenant before any fault is scripted
 */
record Operation(String name, Vendor vendor, Set<Trait> traits, Function<Stage, Task> setUp) {
    enum Trait {
        /** Its pages all belong to one query. */
        ONE_QUERY,
        /** It changes the tenant, so an empty success is a fitting reply. */
        WRITES,
        /** One fault may end it: it cannot be resumed or repeated, or is there to report faults. */
        FRAGILE
    }

    @FunctionalInterface
    interface Task {
        void run(Connection connection, Transcript transcript);

        /** Holds what was told against the tenant, once the faults have ended. */
        default void audit(Transcript transcript) {}
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
