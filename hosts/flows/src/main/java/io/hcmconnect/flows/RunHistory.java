package io.hcmconnect.flows;

import io.hcmconnect.flows.definition.PayCalendar;
import io.hcmconnect.spi.changes.FeedRequest.PayPeriod;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.sync.state.FeedPosition;
import io.hcmconnect.sync.state.StateStore;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;

/** What earlier runs have left for the next one. */
record RunHistory(FeedPosition position, Optional<Instant> firstRun) {
    static final RunHistory NONE = new RunHistory(FeedPosition.NONE, Optional.empty());

    static RunHistory of(StateStore store, String name) {
        return new RunHistory(store.position(name), store.firstRun(name));
    }

    /** A copy without the watermark, so that a window reaches back to the first run. */
    RunHistory withoutWatermark() {
        return new RunHistory(position.restarted(position.since()), firstRun);
    }

    /** A copy without the cursor, for a full read. The pay period that is due stays the same. */
    RunHistory withoutCursor() {
        return position.period().isPresent() ? this : withoutWatermark();
    }

    /**
     * A period stays current until a run has read past its last day. Only then does the next one begin.
     *
     * @param advancing false for a run that leaves the watermark, and so the period too
     */
    PayPeriod period(PayCalendar calendar, Start firstStart, Clock clock, boolean advancing) {
        if (position.period().isEmpty()) {
            Instant first =
                    firstStart instanceof Start.Since since ? since.moment() : firstRun.orElseGet(clock::instant);
            return calendar.containing(LocalDate.ofInstant(first, clock.getZone()));
        }
        PayPeriod current = calendar.containing(position.period().get());
        boolean closed = position.watermark()
                .filter(moment -> LocalDate.ofInstant(moment, clock.getZone()).isAfter(current.to()))
                .isPresent();
        return closed && advancing ? calendar.containing(current.to().plusDays(1)) : current;
    }
}
