package io.hcmconnect.engine.employee.changes;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.engine.changes.EventAnnouncer;
import io.hcmconnect.engine.changes.ForwardingFeed;
import io.hcmconnect.engine.changes.WatchFeed;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.employee.EmployeeSource;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.changes.ChangeOperation;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Results;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/** Opens the feeds of {@code Employee}, and leaves those of all other objects to the connector. */
@SupportedFor(CONNECTORS)
public final class EmployeeChanges implements ChangeOperation {
    public static final Setting MANAGERS_FIRST = Setting.optional(
            "managersFirst",
            Setting.Kind.BOOLEAN,
            "Sends each manager before their reports. It needs managerId to be selected.");
    private static final List<Setting> OPTIONS = List.of(WatchFeed.OVERLAP, EventAnnouncer.LOOK_AHEAD, MANAGERS_FIRST);

    private final ChangeOperation others;
    private final Browser browser;
    private final QueryOperation queries;
    private final EmployeeHistory.Opener histories;
    private final Clock clock;

    /** @param clock stands in for the server's in a plan */
    public EmployeeChanges(
            ChangeOperation others,
            Browser browser,
            QueryOperation queries,
            EmployeeHistory.Opener histories,
            Clock clock) {
        this.others = others;
        this.browser = browser;
        this.queries = queries;
        this.histories = histories;
        this.clock = clock;
    }

    @Override
    public List<Setting> options(String object) {
        return object.equals(EmployeeSource.NAME) ? OPTIONS : others.options(object);
    }

    @Override
    public Feed open(FeedRequest request) {
        if (!request.query().object().equals(EmployeeSource.NAME)) {
            return others.open(request);
        }
        ObjectType type = browser.describe(EmployeeSource.NAME);
        ValidationErrors errors = new ValidationErrors();
        check(request, type, errors);
        Settings options = Settings.options(
                Stream.concat(OPTIONS.stream(), type.options().stream()).toList(),
                request.query().options(),
                errors);
        Query query = WatchFeed.query(request, type);
        Optional<Structure> checked = errors.attempt(() -> queries.shape(query));
        errors.throwIfAny();
        Structure shape = checked.orElseThrow();
        // A coming rehire belongs to its own pay period, and changes nothing before it.
        EmployeeRows rows =
                new EmployeeRows(queries, type, query, shape, request.period().isEmpty());
        Warnings warnings = new Warnings();
        EmployeeHistory history = histories.open(Set.copyOf(rows.fields()), warnings::add);
        Feed feed = request.period()
                .<Feed>map(period -> new PeriodFeed(
                        rows, history, shape, period, request.events(), options.duration(WatchFeed.OVERLAP), clock))
                .orElseGet(() -> new WatchFeed(
                        new EmployeeWatch(rows, history, options, request.events(), warnings::add),
                        type,
                        shape,
                        request.events(),
                        clock));
        Optional<String> managerColumn =
                options.flag(MANAGERS_FIRST) ? Optional.of(managerColumn(rows.scope())) : Optional.empty();
        // The brake already catches a selected field that becomes empty. A pay-period feed guards those too, since it
        // would miss their changes while they are hidden.
        List<String> guarded = request.period().isPresent() ? rows.fields() : rows.decisiveFields();
        return new ForwardingFeed(new LostFieldGuard(feed, rows, guarded)) {
            @Override
            public Detail detail() {
                return request.period().isPresent() ? feed.detail() : Detail.CHANGED_FIELDS;
            }

            @Override
            protected Results<FeedItem> through(Results<FeedItem> items) {
                return warnings.among(managerColumn
                        .<Results<FeedItem>>map(column -> new ManagersFirst(items, column))
                        .orElse(items));
            }
        };
    }

    private static void check(FeedRequest request, ObjectType type, ValidationErrors errors) {
        Query query = request.query();
        WatchFeed.check(new FeedRequest(query, Optional.empty(), request.events()), type, errors);
        type.options().stream()
                .map(Setting::name)
                .filter(query.options()::containsKey)
                .forEach(name -> errors.add(
                        Code.CONFLICT,
                        Place.option(name),
                        "A feed reads as of each run, so it takes no '%s'.".formatted(name)));
        query.joins()
                .forEach(join -> errors.add(
                        Code.UNSUPPORTED,
                        Place.join(join.name()),
                        "A feed of Employee takes no join: it would miss changes to the joined records."));
        String lookAhead = EventAnnouncer.LOOK_AHEAD.name();
        if (request.period().isPresent() && query.options().containsKey(lookAhead)) {
            errors.add(
                    Code.CONFLICT,
                    Place.option(lookAhead),
                    "A pay period gives each change in its own period, so it takes no '%s'.".formatted(lookAhead));
        }
    }

    private static String managerColumn(FeedScope scope) {
        return scope.columns().entrySet().stream()
                .filter(column -> column.getValue().equals(EmployeeField.MANAGER_ID.fieldName()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> ConnectorException.invalid(
                        Code.MISSING, Place.SELECT, "managersFirst needs managerId. Add it to the select list."));
    }

    /** @throws ConnectorException of kind {@code PERMISSION} if the history does not show what was known before */
    static void requirePast(EmployeeHistory history, String feed) {
        history.whyNoPast().ifPresent(why -> {
            throw new ConnectorException(
                    ConnectorException.Kind.PERMISSION,
                    feed + " must know what the service held at the last run. " + why);
        });
    }

    /** Emits each warning once, ahead of the item during whose read it arose. */
    private static final class Warnings {
        private final Set<String> seen = new HashSet<>();
        private final Queue<String> due = new ArrayDeque<>();

        synchronized void add(String warning) {
            if (seen.add(warning)) {
                due.add(warning);
            }
        }

        private synchronized List<Notice> take() {
            List<Notice> notices = due.stream()
                    .map(warning -> Notice.of(Notice.Code.UNVERIFIED, warning))
                    .toList();
            due.clear();
            return notices;
        }

        Results<FeedItem> among(Results<FeedItem> items) {
            return new FlatMappedResults<FeedItem, FeedItem>(items) {
                @Override
                protected void accept(FeedItem item) {
                    take().forEach(this::emit);
                    emit(item);
                }
            };
        }
    }
}
