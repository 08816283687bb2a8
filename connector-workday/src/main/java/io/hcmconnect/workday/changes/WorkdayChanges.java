package io.hcmconnect.workday.changes;

import io.hcmconnect.engine.changes.EventAnnouncer;
import io.hcmconnect.engine.changes.Watch;
import io.hcmconnect.engine.changes.WatchFeed;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.changes.ChangeOperation;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.workday.session.WorkdaySession;
import io.hcmconnect.workday.wws.GetSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens the feeds of Get operations. */
public final class WorkdayChanges implements ChangeOperation {
    /** How long before its day a hire or termination may stand in the log, as when it is logged in the worker's own zone. */
    public static final int DAYS_LOGGED_EARLY = 3;

    static final Setting COMPARE_DAYS = Setting.defaulted(
            "compareDays",
            Setting.Kind.BOOLEAN,
            "true",
            "Reads every record twice in the first run of a day, to find the future-dated changes that took effect.");

    private static final String LOG_DATA = "Include_Transaction_Log_Data";

    private final WorkdaySession session;
    private final Browser browser;
    private final QueryOperation queries;
    private final AtomicBoolean entryMomentsWork = new AtomicBoolean();

    public WorkdayChanges(WorkdaySession session, Browser browser, QueryOperation queries) {
        this.session = session;
        this.browser = browser;
        this.queries = queries;
    }

    /** The same type, which also offers changes if it has a feed. */
    public static ObjectType offered(ObjectType type) {
        if (ChangeCriteria.of(type).isEmpty()) {
            return type;
        }
        Set<ObjectType.Use> uses = EnumSet.of(ObjectType.Use.CHANGES);
        uses.addAll(type.uses());
        return type.toBuilder().uses(uses).build();
    }

    @Override
    public List<Setting> options(String object) {
        return options(browser.describe(object));
    }

    private static List<Setting> options(ObjectType type) {
        if (FeedReader.isWorkers(type)) {
            return List.of(WatchFeed.OVERLAP, EventAnnouncer.LOOK_AHEAD);
        }
        return missesEffectiveDates(type) ? List.of(WatchFeed.OVERLAP, COMPARE_DAYS) : List.of(WatchFeed.OVERLAP);
    }

    /** Whether records depend on the day, and no criterion finds those that a new day has changed. */
    static boolean missesEffectiveDates(ObjectType type) {
        return !FeedReader.isWorkers(type)
                && type.options().contains(GetSource.AS_OF_DATE)
                && ChangeCriteria.of(type)
                        .filter(ChangeCriteria.Range.class::isInstance)
                        .isPresent();
    }

    @Override
    public Feed open(FeedRequest request) {
        Query given = request.query();
        ObjectType type = browser.describe(given.object());
        ChangeCriteria changeCriteria = ChangeCriteria.of(type).orElseThrow(() -> noFeed(type));
        ValidationErrors errors = new ValidationErrors();
        WatchFeed.check(request, type, errors);
        check(request, type, changeCriteria, errors);

        List<Setting> declared = new ArrayList<>(options(type));
        declared.addAll(type.options());
        Settings options = Settings.options(declared, given.options(), errors);
        Query whole = WatchFeed.query(request, type);
        Optional<Structure> shape = errors.attempt(() -> queries.shape(whole));
        errors.throwIfAny();

        Map<Boolean, List<Filter>> conjuncts = given.filter().conjuncts().stream()
                .collect(Collectors.partitioningBy(ChangeCriteria::choosesTransactions));
        FeedReader reader =
                new FeedReader(queries, type, whole.withFilter(Filter.allOf(conjuncts.getOrDefault(false, List.of()))));
        Watch watch = new WorkdayWatch(
                session,
                reader,
                changeCriteria.narrowedTo(Filter.allOf(conjuncts.getOrDefault(true, List.of()))),
                options,
                request.events(),
                entryMomentsWork);
        return new WatchFeed(watch, type, shape.orElseThrow(), request.events(), session.clock());
    }

    private static void check(
            FeedRequest request, ObjectType type, ChangeCriteria changeCriteria, ValidationErrors errors) {
        Query query = request.query();
        query.filter()
                .comparisons()
                .map(Filter.Comparison::field)
                .filter(changeCriteria.windowFields()::contains)
                .forEach(name -> errors.add(
                        Code.CONFLICT,
                        Place.FILTER,
                        "A feed sets '%s' itself. Take it out of the filter.".formatted(name)));
        Stream.of(GetSource.AS_OF_DATE.name(), GetSource.AS_OF_ENTRY.name())
                .filter(query.options()::containsKey)
                .forEach(name -> errors.add(
                        Code.CONFLICT,
                        Place.option(name),
                        "A feed reads as of each run, so it takes no '%s'.".formatted(name)));
        boolean logOption = query.options().containsKey(LOG_DATA);
        if (logOption || query.select().stream().anyMatch(path -> path.contains("Worker_Data/Transaction_Log_"))) {
            errors.add(
                    Code.UNSUPPORTED,
                    logOption ? Place.option(LOG_DATA) : Place.SELECT,
                    "A feed reads whole records by key, and Workday lists no log entries for those. Query a log range instead.");
        }
        if (!query.joins().isEmpty()) {
            errors.add(
                    Code.UNSUPPORTED,
                    Place.join(query.joins().get(0).name()),
                    "A Workday feed takes no join: it would miss changes to the joined records.");
        }
        if (!FeedReader.isWorkers(type)
                && !request.events().isEmpty()
                && !request.events().contains(Change.Event.CHANGE)) {
            errors.add(
                    Code.UNSUPPORTED,
                    Place.NONE,
                    "Only workers have hires and terminations. Leave 'events' out of a feed of %s."
                            .formatted(type.name()));
        }
    }

    private static ConnectorException noFeed(ObjectType type) {
        return ConnectorException.invalid(
                Code.UNSUPPORTED,
                Place.NONE,
                type.name()
                        + (type.keys().isEmpty()
                                ? " has no key, so it has no change feed."
                                : " has no transaction log and no updated range, so it has no change feed."));
    }
}
