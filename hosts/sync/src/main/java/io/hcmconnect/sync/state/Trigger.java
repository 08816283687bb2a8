package io.hcmconnect.sync.state;

/**
 * What started a run.
 *
 * @param kind one word, such as {@code command}, {@code schedule}, {@code request} or {@code event}
 * @param caller who asked; empty if nobody did
 */
public record Trigger(String kind, String caller) {
    /** A command, asked for by the operating system's user. */
    public static Trigger command() {
        return new Trigger("command", System.getProperty("user.name", ""));
    }

    public static Trigger schedule() {
        return new Trigger("schedule", "");
    }
}
