package io.hcmconnect.tenants.server;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The faults that {@code hcm simulate --fault NAME} offers. */
public enum NamedFault {
    RESET("Every third request gets a TCP reset", 3, Fault.reset()),
    LOST_REPLY("Every third request is processed, and its reply is lost", 3, Fault.lostReply()),
    CUT_OFF("Every third reply loses its connection half-way", 3, Fault.cutOff()),
    SHORT_BODY("Every third reply ends cleanly half-way", 3, Fault.shortBody()),
    STALL("Every third request waits ten minutes", 3, Fault.stall(Duration.ofMinutes(10))),
    TRICKLE("Every reply arrives at 10 KB a second", 1, Fault.trickle(1024, Duration.ofMillis(100))),
    ENDLESS_BODY("Every third reply slows to a trickle half-way, and never ends", 3, Fault.endlessBody()),
    THROTTLE("Every third request gets 429 with Retry-After", 3, Fault.throttled(Duration.ofSeconds(1))),
    THROTTLE_BARE("Every third request gets 429 without Retry-After", 3, Fault.throttled()),
    UNAVAILABLE("Every third request gets 503", 3, Fault.unavailable()),
    MAINTENANCE("Every request gets an HTML page with 503", 1, Fault.html(503)),
    HTML("Every request gets an HTML page with 200", 1, Fault.html(200)),
    REDIRECT("Every request is redirected to a maintenance page", 1, Fault.redirect(LoopbackServer.MAINTENANCE_PATH)),
    LARGE_PAGES("Workday: a page of more than 25 records loses its connection"),
    BUSY("Workday: a third concurrent request gets 429"),
    WITHHELD_PAY("Workday: compensation is left out, with no fault"),
    EXPIRING_TOKENS("Workday: an access token ends after three requests"),
    CONTROL_CHARACTER("Workday: the last name of worker 000002 holds a control character");

    private final String description;
    private final int every;

    @SuppressWarnings("ImmutableEnumChecker") // None of these faults has state.
    private final @Nullable Fault fault;

    /** One that a tenant brings about itself. */
    NamedFault(String description) {
        this(description, 0, null);
    }

    NamedFault(String description, int every, @Nullable Fault fault) {
        this.description = description;
        this.every = every;
        this.fault = fault;
    }

    /** Finds a fault by its {@link #label}, or throws an {@link IllegalArgumentException} that lists them all. */
    public static NamedFault named(String label) {
        return Arrays.stream(values())
                .filter(fault -> fault.label().equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no fault '" + label + "'. Choose from: "
                        + Arrays.stream(values()).map(NamedFault::label).collect(Collectors.joining(", "))));
    }

    /** The name that users type, such as {@code cut-off}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String description() {
        return description;
    }

    /** Whether it can be {@linkplain #addTo added} to any server. The others need a tenant that starts with them. */
    public boolean isScripted() {
        return fault != null;
    }

    public void addTo(Faults faults) {
        if (fault != null) {
            faults.on(request -> !request.path().equals(LoopbackServer.MAINTENANCE_PATH))
                    .every(every, fault);
        }
    }
}
