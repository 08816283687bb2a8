package io.hcmconnect.flows;

import io.hcmconnect.flows.definition.PayCalendar;
import io.hcmconnect.spi.changes.FeedRequest.PayPeriod;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.sync.state.Position;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What earlier runs have left for the next one. */
record History(Position position, Supplier<Optional<Instant>> firstRun) {
    static final History NONE = new History(Position.start(Map.of(), Optional.empty(), false), Optional::empty);

    static History of(StateStore store, String name) {
        return new History(store.position(name), () -> {
            Optional<Instant> oldest = Optional.empty();
            List<Receipt> page = store.runs(name, Long.MAX_VALUE, 1000);
            while (!page.isEmpty()) {
                Receipt last = page.get(page.size() - 1);
                oldest = Optional.of(last.started());
                page = store.runs(name, last.run(), 1000);
            }
            return oldest;
        });
    }

    /**
     * A period stays current until a run has read past its last day. Only then does the next one begin.
     *
     * @param advancing false for a run that leaves the watermark, and so the period too
     */
    PayPeriod period(PayCalendar calendar, Start firstStart, Clock clock, boolean advancing) {
        if (position.period().isEmpty()) {
            Instant first = firstStart instanceof Start.Since since
                    ? since.moment()
                    : firstRun.get().orElseGet(clock::instant);
            return calendar.containing(LocalDate.ofInstant(first, clock.getZone()));
        }
        PayPeriod current = calendar.containing(position.period().get());
        boolean closed = position.watermark()
                .filter(moment -> LocalDate.ofInstant(moment, clock.getZone()).isAfter(current.to()))
                .isPresent();
        return closed && advancing ? calendar.containing(current.to().plusDays(1)) : current;
    }
}
