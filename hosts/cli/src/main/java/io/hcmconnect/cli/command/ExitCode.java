package io.hcmconnect.cli.command;

/** How a command ends. */
public enum ExitCode {
    COMPLETE(0, "Complete."),
    FAILED(1, "Failed: the service, the network or the output, an incomplete read, or a run that is held."),
    INVALID(2, "The command, file or query is wrong. No data request was sent."),
    SOME_REJECTED(3, "Finished, but some records were rejected, parked or not written. Each is named.");

    private final int code;
    private final String meaning;

    ExitCode(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    public int code() {
        return code;
    }

    /** As the help and the manual say it. */
    public String meaning() {
        return meaning;
    }
}
