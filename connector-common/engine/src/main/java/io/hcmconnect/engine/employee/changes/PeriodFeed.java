package io.hcmconnect.engine.employee.changes;

import io.hcmconnect.engine.changes.ConcatenatedResults;
import io.hcmconnect.engine.changes.LookupAnswers;
import io.hcmconnect.engine.changes.RelativeDates;
import io.hcmconnect.engine.changes.Watermark;
import io.hcmconnect.engine.changes.Window;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Employees by pay period. A whole record is that of the period's last day, and nobody has one before their first day.
 *
 * @param events those that are wanted, or empty for all
 * @param clock stands in for the server's in a plan
 */
record PeriodFeed(
        EmployeeRows rows,
        EmployeeHistory history,
        Structure shape,
        FeedRequest.PayPeriod period,
        Set<Change.Event> events,
        Duration overlap,
        Clock clock)
        implements Feed {
    private static final String NAME = "employee periods";
    private static final String LAST_DAY = "periodEnd";

    @Override
    public Detail detail() {
        return Detail.PREVIOUS_VALUES;
    }

    @Override
    public boolean needsKeyedState() {
        return true;
    }

    @Override
    public Plan plan(Start start) {
        Instant now = clock.instant();
        return Watermark.last(NAME, start, now)
                .map(mark -> history.plan(mark.window(now, overlap).from(), now)
                        .and(note(
                                "Whoever was edited, or has something that takes effect after %s and by %s, is read for each day that may differ."
                                        .formatted(toldThrough(mark), period.to()))))
                .orElseGet(() -> rows.plan().and(note("This first run reads everybody as of " + period.to() + ".")));
    }

    private static Plan note(String text) {
        return new Plan(List.of(), List.of(text));
    }

    @Override
    public Results<FeedItem> read(Start start, KeyedState state) {
        EmployeeChanges.requirePast(history, "A feed of pay periods");
        Instant now = history.now();
        Watermark.requirePassed(start, now);
        Duration reach = history.overlap(overlap);
        Optional<Watermark> last = Watermark.last(NAME, start, now);
        Optional<LocalDate> toldThrough = last.map(this::toldThrough);
        Optional<Window> window = last.map(mark -> mark.window(now, reach));
        Map<String, String> more = new HashMap<>(last.map(Watermark::more).orElse(Map.of()));
        more.putAll(new RelativeDates(rows.filter()).current());
        more.put(LAST_DAY, period.to().toString());
        Watermark reached = new Watermark(NAME, now, more);
        PeriodRun run = new PeriodRun(rows, history, period, state, now);
        return ConcatenatedResults.closing(
                run::close,
                () -> ConcatenatedResults.of(List.of(
                        () -> {
                            run.noteRecent(reached.window(now, reach).from());
                            if (window.isEmpty()) {
                                run.startAfresh();
                                return view(now).all();
                            }
                            return wanted(run.changes(window.get(), toldThrough.orElseThrow()));
                        },
                        () -> AbstractResults.of(List.of(reached.checkpoint(window.map(Window::from)))))));
    }

    /** A feed that begins without a full read takes the target to have all that is effective before its first period. */
    private LocalDate toldThrough(Watermark mark) {
        LocalDate told = Optional.ofNullable(mark.more().get(LAST_DAY))
                .map(LocalDate::parse)
                .orElse(period.from().minusDays(1));
        if (told.isAfter(period.to())) {
            throw ConnectorException.invalid(
                    "This feed has reached the period that ends on %s, so it cannot run one that ends on %s. What is entered for an earlier period comes with the present one."
                            .formatted(told, period.to()));
        }
        return told;
    }

    private Results<FeedItem> wanted(Results<FeedItem> items) {
        return new FlatMappedResults<FeedItem, FeedItem>(items) {
            @Override
            protected void accept(FeedItem item) {
                if (events.isEmpty()
                        || !(item instanceof Change change)
                        || events.contains(change.event().orElse(Change.Event.CHANGE))) {
                    emit(item);
                }
            }
        };
    }

    @Override
    public Results<FeedItem> snapshot() {
        return view(history.now()).all();
    }

    @Override
    public Results<FeedItem> fetch(Collection<String> keys) {
        return ConcatenatedResults.inBatches(
                AbstractResults.of(keys),
                EmployeeRows.BATCH,
                some -> view(history.now()).withKeys(some));
    }

    @Override
    public Results<FeedItem> fetchEmployees(Collection<String> employeeIds) {
        return ConcatenatedResults.inBatches(
                AbstractResults.of(employeeIds),
                EmployeeRows.BATCH,
                some -> LookupAnswers.forEmployees(some, view(history.now()).ofEmployees(some)));
    }

    private DayView view(Instant now) {
        LocalDate dayAfter = period.to().plusDays(1);
        DayView.Days closing = (ids, unreadable) -> {
            Map<String, Career> careers = history.careers(ids, now, unreadable);
            return id -> careers.getOrDefault(id, Career.NONE).closing(period.to());
        };
        return new DayView(rows, now, period.to(), () -> history.effective(dayAfter, dayAfter, now), closing);
    }
}
