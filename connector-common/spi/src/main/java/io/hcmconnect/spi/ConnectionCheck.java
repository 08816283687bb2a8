package io.hcmconnect.spi;

import java.util.List;

/** Finds out, with reads alone, whether a connection works and if not, which part is wrong. */
@FunctionalInterface
public interface ConnectionCheck {
    /** Reports a failure as a finding and does not throw. Steps that an earlier failure makes pointless are skipped. */
    List<Finding> run();

    /**
     * One step's result.
     *
     * @param subject {@code host}, {@code TLS}, {@code credentials}, {@code version}, {@code permission} or another
     */
    record Finding(String subject, Status status, String detail) {}

    enum Status {
        PASSED,
        WARNING,
        FAILED,
        SKIPPED
    }
}
