package io.hcmconnect.engine.settings;

/** Text that never prints. */
public final class Secret {
    public static final String MASK = "********";

    private final String value;

    public Secret(String value) {
        this.value = value;
    }

    public String reveal() {
        return value;
    }

    @Override
    public String toString() {
        return MASK;
    }
}
