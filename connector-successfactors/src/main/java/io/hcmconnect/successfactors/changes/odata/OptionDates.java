package io.hcmconnect.successfactors.changes.odata;

import io.hcmconnect.engine.changes.Window;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.successfactors.odata.query.EffectiveDateRange;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The dates in a query's options. One that a flow works out, such as an {@code asOfDate} of a week from today, differs
 * from run to run, and so passes over slices that nobody has modified.
 */
record OptionDates(EffectiveDateRange dateRange) {
    private static final String AS_OF = "option.asOfDate";
    private static final String FROM = "option.fromDate";
    private static final String TO = "option.toDate";

    /** The values to store in the cursor. */
    Map<String, String> current() {
        Map<String, String> dates = new HashMap<>();
        dateRange.asOf().ifPresent(day -> dates.put(AS_OF, day.toString()));
        dateRange.from().ifPresent(day -> dates.put(FROM, day.toString()));
        dateRange.to().ifPresent(day -> dates.put(TO, day.toString()));
        return dates;
    }

    Optional<ElapsedDays> asOfPassed(Window window) {
        return passed(AS_OF, dateRange.asOf(), window);
    }

    Optional<ElapsedDays> fromPassed(Window window) {
        return passed(FROM, dateRange.from(), window);
    }

    Optional<ElapsedDays> toPassed(Window window) {
        return passed(TO, dateRange.to(), window);
    }

    /** Empty if the date has not moved. Where the cursor lacks it, it is taken to have moved with the calendar. */
    private static Optional<ElapsedDays> passed(String name, Optional<LocalDate> date, Window window) {
        ElapsedDays calendar = ElapsedDays.of(window);
        return date.flatMap(now -> {
            String remembered = window.remembered().get(name);
            LocalDate former = remembered == null
                    ? now.minusDays(ChronoUnit.DAYS.between(calendar.after(), calendar.through()))
                    : parse(remembered);
            return former.equals(now) ? Optional.empty() : Optional.of(ElapsedDays.between(former, now));
        });
    }

    private static LocalDate parse(String text) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException e) {
            throw new ConnectorException(
                    ConnectorException.Kind.BASELINE_NEEDED,
                    "The cursor is damaged: '" + text + "' is not a date. Start again with a full read.");
        }
    }
}
