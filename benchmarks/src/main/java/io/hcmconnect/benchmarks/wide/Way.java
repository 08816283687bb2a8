package io.hcmconnect.benchmarks.wide;

import java.util.Set;

/** An interface of the product, and how it is timed. */
enum Way {
    JAVA("Java"),
    HTTP("HTTP API"),
    CAMEL("Camel"),
    KAFKA("Kafka Connect"),
    /** {@link #JAVA} as a process of its own. */
    PROGRAM("Java process"),
    HCM("`hcm`");

    /** Those that run flows and show metadata. */
    static final Set<Way> WITH_FLOWS = Set.of(JAVA, HTTP, PROGRAM, HCM);

    private final String title;

    Way(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    /** Whether it is timed from the start of a JVM to its end. The others are timed in a warm one. */
    boolean isProcess() {
        return this == PROGRAM || this == HCM;
    }

    /** The plain client, timed in the same manner. */
    Way yardstick() {
        return isProcess() ? PROGRAM : JAVA;
    }
}
