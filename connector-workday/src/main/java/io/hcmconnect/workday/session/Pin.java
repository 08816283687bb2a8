package io.hcmconnect.workday.session;

import io.hcmconnect.engine.read.Read;
import io.hcmconnect.workday.schema.Pacific;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The moment and the day that one query reads as of. Its parts, pages and joined children all get what its first read
 * was given or found.
 */
public final class Pin {
    private @Nullable Instant now;
    private @Nullable Instant entry;
    private @Nullable LocalDate day;

    private Pin() {}

    public static Pin of(Read read) {
        return read.shared().one(Pin.class, Pin::new);
    }

    /** @param clock Workday's, which is asked at most once for a query */
    public synchronized Instant entry(Optional<Instant> given, Supplier<Instant> clock) {
        if (entry == null) {
            entry = given.orElseGet(() -> now(clock));
        }
        return given.orElse(entry);
    }

    /** As {@link #entry}. */
    public synchronized LocalDate day(Optional<LocalDate> given, Supplier<Instant> clock) {
        if (day == null) {
            day = given.orElseGet(() -> Pacific.date(now(clock)));
        }
        return given.orElse(day);
    }

    private Instant now(Supplier<Instant> clock) {
        if (now == null) {
            now = clock.get();
        }
        return now;
    }
}
