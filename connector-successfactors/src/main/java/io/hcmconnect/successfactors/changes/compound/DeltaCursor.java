package io.hcmconnect.successfactors.changes.compound;

import io.hcmconnect.engine.changes.Watermark;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.FeedRequest.PayPeriod;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.successfactors.sfapi.compound.CompoundEmployeeSource;
import io.hcmconnect.successfactors.sfapi.compound.QueryMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The feed's position: a watermark, and the employees for whom a delta from it would be wrong.
 *
 * <p>A delta has no upper bound. Say that a run's watermark is 10:00, an employee is edited at 10:01, and the run reads
 * and sends that edit at 10:02. The next delta, from 10:00, would apply the edit a second time. So the key is stored in
 * {@code outOfStep}, and the next run sends the whole record.
 *
 * <p>The host's ledger cannot know these keys, since they were delivered. They must be stored together with the
 * watermark, so both are in one cursor.
 *
 * @param outOfStep the keys of those whom the target may not have as stored at the watermark, so that no delta fits
 * @param filterDates as {@link io.hcmconnect.engine.changes.RelativeDates} keeps them
 * @param heldAt the moment whose records the target holds; later than the range's start if no run has listed who was
 *     edited in between
 */
record DeltaCursor(DeltaRange range, Set<String> outOfStep, Map<String, String> filterDates, Instant heldAt) {
    /** Marks a watermark that is a {@link DeltaRange#secondBefore}. Without it, it is the moment of a read. */
    private static final String WHOLE_SECONDS = "wholeSeconds";

    private static final String OUT_OF_STEP = "outOfStep";
    private static final String PERIOD_FROM = "periodFrom";
    private static final String PERIOD_TO = "periodTo";

    /**
     * Empty for a full read.
     *
     * @throws ConnectorException of kind {@code INVALID} if the period is neither the cursor's nor the next
     */
    static Optional<DeltaCursor> of(Start start, Optional<PayPeriod> period, Instant now) {
        if (start instanceof Start.Baseline) {
            return Optional.empty();
        } else if (start instanceof Start.Resume resume) {
            Watermark mark = Watermark.of(feed(period), resume.cursor());
            String keys = mark.more().getOrDefault(OUT_OF_STEP, "");
            Instant since =
                    mark.more().containsKey(WHOLE_SECONDS) ? mark.moment() : DeltaRange.secondBefore(mark.moment());
            return Optional.of(new DeltaCursor(
                    new DeltaRange(since, period.isPresent() && isSamePeriod(period.get(), mark)),
                    keys.isEmpty() ? Set.of() : new TreeSet<>(RecordKey.split(keys)),
                    mark.more(),
                    mark.moment()));
        }
        Instant since = start instanceof Start.Since given ? given.moment() : now;
        if (since.truncatedTo(ChronoUnit.SECONDS).isAfter(now)) {
            throw ConnectorException.invalid(
                    "A feed cannot start at %s: the server's clock says %s.".formatted(since, now));
        }
        return Optional.of(
                new DeltaCursor(new DeltaRange(DeltaRange.secondBefore(since), false), Set.of(), Map.of(), since));
    }

    /** The stored form, which {@link #of} reads in the next run. */
    static Watermark watermark(
            Instant moment, Optional<PayPeriod> period, Set<String> outOfStep, Map<String, String> filterDates) {
        Map<String, String> more = new HashMap<>(filterDates);
        more.put(WHOLE_SECONDS, "true");
        period.ifPresent(days -> {
            more.put(PERIOD_FROM, startOf(days.from()).toString());
            more.put(PERIOD_TO, startOf(days.to()).toString());
        });
        if (!outOfStep.isEmpty()) {
            more.put(OUT_OF_STEP, RecordKey.join(outOfStep.stream().sorted().toList()));
        }
        return new Watermark(feed(period), moment, more);
    }

    private static String feed(Optional<PayPeriod> period) {
        return CompoundEmployeeSource.NAME + " " + (period.isPresent() ? QueryMode.PERIOD_DELTA : QueryMode.DELTA);
    }

    private static boolean isSamePeriod(PayPeriod period, Watermark mark) {
        PayPeriod last = new PayPeriod(day(mark, PERIOD_FROM), day(mark, PERIOD_TO));
        LocalDate next = last.to().plusDays(1);
        if (period.equals(last) || period.from().equals(next)) {
            return period.equals(last);
        }
        String consequence = period.from().isAfter(next)
                ? "would skip what takes effect in between"
                : "would send again what has been sent";
        throw ConnectorException.invalid(
                "The feed is at the period %s..%s, and %s..%s %s. Run the same period, or one that begins on %s."
                        .formatted(last.from(), last.to(), period.from(), period.to(), consequence, next));
    }

    private static Instant startOf(LocalDate day) {
        return day.atStartOfDay().toInstant(ZoneOffset.UTC);
    }

    private static LocalDate day(Watermark mark, String name) {
        return mark.moment(name)
                .map(moment -> LocalDate.ofInstant(moment, ZoneOffset.UTC))
                .orElseThrow(() -> new ConnectorException(
                        ConnectorException.Kind.BASELINE_NEEDED,
                        "The cursor has lost its period. Start again with a full read."));
    }
}
