package io.hcmconnect.server.access;

import java.util.Locale;

/** Each may do all that those before it may. */
public enum Role {
    /** Pushes events. */
    SENDER,
    /** Watches, runs and re-sends. */
    OPERATOR,
    /** Edits flows, and reads what the connections can. */
    BUILDER;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
