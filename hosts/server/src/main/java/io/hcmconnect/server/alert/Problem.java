package io.hcmconnect.server.alert;

import java.util.Locale;

/** Something wrong with a flow that lasts, and of which people hear once. The agenda stores these names. */
enum Problem {
    BROKEN("The flow's file works again."),
    FAILED("The flow runs again."),
    /** A run for only some employees, such as an event's, did not get through. */
    UNSENT("Events and re-sends get through again."),
    HELD("No changes await approval any more."),
    OVERDUE("The flow is no longer overdue."),
    WAITING("Nobody waits past their date any more.");

    private final String recovery;

    Problem(String recovery) {
        this.recovery = recovery;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    String recovery() {
        return recovery;
    }
}
