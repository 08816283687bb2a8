package io.hcmconnect.cli;

/** How a command ends. */
public enum Exit {
    COMPLETE(0),
    FAILED(1),
    INVALID(2),
    SOME_REJECTED(3);

    private final int code;

    Exit(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }
}
