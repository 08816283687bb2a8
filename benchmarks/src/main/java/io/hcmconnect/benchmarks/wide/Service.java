package io.hcmconnect.benchmarks.wide;

/** What a connection file leads to. */
enum Service {
    WORKDAY,
    SUCCESSFACTORS,
    HUGE_SCHEMA,
    /** For a job that needs no tenant. */
    NONE
}
