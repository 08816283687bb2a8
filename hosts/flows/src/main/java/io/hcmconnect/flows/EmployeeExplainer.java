package io.hcmconnect.flows;

import io.hcmconnect.delivery.BadRecordException;
import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.MappingResult;
import io.hcmconnect.delivery.Orphan;
import io.hcmconnect.flows.Explanation.Answer;
import io.hcmconnect.flows.Explanation.Finding;
import io.hcmconnect.flows.calc.Calculator;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.source.ConnectorSource;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.sync.source.QueryFeed;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Explains one employee. It reads their records through the source's filter and, where some are missing, without it.
 * It takes no lock, and neither sends nor stores anything.
 */
final class EmployeeExplainer {
    static final int MAX_RECORDS = 1000;

    private final BoundFlow flow;
    private final String asked;
    private final EmployeeSelection selection;
    private final List<KeyState> ledger;

    /** @param ledgerOf gives the states of a key, or of the keys of an employee */
    EmployeeExplainer(BoundFlow flow, String asked, Function<String, List<KeyState>> ledgerOf) {
        this.flow = flow;
        this.asked = asked;
        this.selection = EmployeeSelection.of(asked, flow, ledgerOf.apply(asked));
        this.ledger = Explanation.withoutUnfinishedDeletes(selection.employeeIds().stream()
                .flatMap(id -> ledgerOf.apply(id).stream())
                .filter(state -> selection.isMeant().test(state.key()))
                .distinct()
                .toList());
    }

    Explanation explain() {
        Map<String, Answer> answers = new TreeMap<>();
        read(flow.source().feed()).forEach((key, item) -> answers.put(key, judge(key, item)));
        if (flow.file().once() && flow.file().query().isPresent()) {
            // A once-only key that a run has met is followed to its end, though the filter may have moved on.
            read(flow.source().retries())
                    .forEach((key, item) -> state(key)
                            .filter(last -> !isLeftOut(last))
                            .ifPresent(any -> answers.computeIfAbsent(key, met -> judge(key, item))));
        }
        // An employee can have one record inside the filter and another outside, as a converted contractor has.
        unfiltered()
                .map(this::read)
                .orElse(Map.of())
                .forEach((key, item) -> answers.computeIfAbsent(key, any -> outsideFilter(key, item)));
        ledger.stream()
                .filter(state -> !state.announcement() && !state.key().startsWith(Orphan.KEY))
                .forEach(state -> answers.computeIfAbsent(
                        state.key(),
                        key -> Answer.leftOut(
                                state.name(),
                                Finding.NOT_IN_SOURCE,
                                "The source no longer has this record.",
                                Optional.of(state))));
        List<Answer> all = Stream.concat(
                        answers.values().stream(),
                        ledger.stream()
                                .filter(state -> state.announcement() || Explanation.isOpenOrphan(state))
                                .map(Answer::asRecorded))
                .toList();
        return new Explanation(all.isEmpty() ? List.of(nobody()) : all, Optional.empty());
    }

    private Answer nobody() {
        String reason = flow.file().query().isEmpty()
                ? "The file has no row with this key."
                : "%s has no record under this ID that the account may see, with or without the source's filter."
                        .formatted(flow.source().object());
        return new Answer(asked, Finding.NOT_IN_SOURCE, reason + " Mind leading zeros.", Optional.empty());
    }

    /** The subject's records that a feed has, by key: each an upsert, or the rejection of a bad one. */
    private Map<String, FeedItem> read(Feed feed) {
        List<String> ids = selection.employeeIds();
        Map<String, FeedItem> found = new TreeMap<>();
        if (ids.isEmpty()) {
            return found;
        } else if (flow.file().query().isEmpty()) {
            if (flow.file().source().orElseThrow() instanceof SourceSpec.File file
                    && file.key().isEmpty()) {
                throw ConnectorException.invalid("The rows of this file have no 'key' to find them by.");
            }
            collect(feed.snapshot(), (key, item) -> ids.contains(key), found);
        } else if (flow.source().employeeIdField().isEmpty()) {
            collect(feed.fetch(ids), (key, item) -> ids.contains(key), found);
        } else {
            // A rejection under the ID itself may say that there is no record, or that there is a bad one.
            collect(
                    feed.fetchEmployees(ids),
                    (key, item) -> item instanceof Change || !ids.contains(key.substring(key.indexOf('=') + 1)),
                    found);
            List<String> doubtful = ledger.stream()
                    .filter(state -> state.status() == KeyState.Status.PARKED && !found.containsKey(state.key()))
                    .map(KeyState::key)
                    .distinct()
                    .toList();
            if (!doubtful.isEmpty()) {
                collect(feed.fetch(doubtful), (key, item) -> doubtful.contains(key), found);
            }
        }
        return found;
    }

    private void collect(Results<FeedItem> results, BiPredicate<String, FeedItem> wanted, Map<String, FeedItem> found) {
        try (results) {
            while (found.size() < MAX_RECORDS && results.hasNext()) {
                FeedItem item = results.next();
                keyOf(item)
                        .filter(key ->
                                wanted.test(key, item) && selection.isMeant().test(key))
                        .ifPresent(key -> found.put(key, item));
            }
        }
    }

    private static Optional<String> keyOf(FeedItem item) {
        if (item instanceof Change change && change.kind() == Change.Kind.UPSERT) {
            return Optional.of(change.key());
        }
        return item instanceof Rejected rejected ? rejected.key() : Optional.empty();
    }

    /** The source with only those conditions that the service requires. Absent if it has no filter. */
    private Optional<Feed> unfiltered() {
        return flow.file().query().filter(spec -> spec.where().isPresent()).map(spec -> {
            ConnectorSource source = ConnectorSource.of(spec, flow.connection(), new FlowErrors(asked))
                    .orElseThrow();
            Query query = source.query(
                            flow.parameters(),
                            new Calculator(flow.file().zone(), flow.connection().pickLists()))
                    .orElseThrow();
            Query wide = query.withFilter(Filter.allOf(query.filter().conjuncts().stream()
                    .filter(part -> part.comparisons()
                            .allMatch(leaf -> source.type()
                                    .criteria()
                                    .field(leaf.field())
                                    .filter(field -> field.is(Field.Trait.REQUIRED))
                                    .isPresent()))
                    .toList()));
            return flow.file().changes().isPresent()
                    ? flow.connection().changes().orElseThrow().open(FeedRequest.of(wide))
                    : QueryFeed.of(flow.connection(), wide, flow.parameters().clock());
        });
    }

    private Answer outsideFilter(String key, FeedItem item) {
        return Answer.leftOut(
                name(key, item),
                Finding.LEFT_OUT_BY_SOURCE_FILTER,
                "The source has it, and 'where' does not match it.",
                state(key));
    }

    private Answer judge(String key, FeedItem item) {
        Optional<KeyState> state = state(key);
        Optional<KeyState.Status> status = state.map(KeyState::status);
        String name = name(key, item);
        MappingResult mappingResult =
                item instanceof Change change ? mapped(change) : new MappingResult.Parked(((Rejected) item).reason());
        if (status.equals(Optional.of(KeyState.Status.DONE))) {
            return Answer.asRecorded(state.orElseThrow());
        } else if (mappingResult instanceof MappingResult.Excluded excluded) {
            return Answer.leftOut(name, Finding.LEFT_OUT_BY_FLOW_FILTER, excluded.reason(), state);
        } else if (mappingResult instanceof MappingResult.Filtered filtered
                && flow.file().once()) {
            return Answer.leftOut(name, Finding.LEFT_OUT_BY_FLOW_FILTER, filtered.reason(), state);
        } else if (mappingResult instanceof MappingResult.Filtered) {
            // This filter looks at a change's event, which a record that is read on request does not have.
            return state.map(Answer::asRecorded)
                    .orElseGet(() -> new Answer(
                            name,
                            Finding.LEFT_OUT_BY_FLOW_FILTER,
                            "The flow's filter lets it pass only with certain events, and it has had none of them.",
                            state));
        } else if (mappingResult instanceof MappingResult.Parked parked
                && !status.equals(Optional.of(KeyState.Status.PARKED))) {
            return new Answer(name, Finding.WOULD_BE_PARKED, parked.reason(), state);
        }
        return state.filter(last -> !isLeftOut(last))
                .map(Answer::asRecorded)
                .orElseGet(() -> new Answer(name, Finding.NOT_SENT_YET, prospect(mappingResult), state));
    }

    private String prospect(MappingResult mappingResult) {
        if (mappingResult instanceof MappingResult.Waiting waiting) {
            return waiting.reason();
        } else if (mappingResult instanceof MappingResult.Done done) {
            return done.reason() + " Nothing needs to be sent.";
        }
        boolean partial = flow.file()
                .changes()
                .filter(changes -> !changes.events().isEmpty())
                .isPresent();
        return "It passes the filters now. "
                + (partial
                        ? "The flow sends it only after one of its events."
                        : flow.firstStart() instanceof Start.Baseline
                                        && !flow.file().isWindowed()
                                ? "The next run that reads it sends it."
                                : "The flow sends it when it changes.");
    }

    private MappingResult mapped(Change change) {
        try {
            return flow.router().apply(change);
        } catch (ConnectorException e) {
            return new MappingResult.Parked(BadRecordException.reasonOrThrow(e));
        }
    }

    private static boolean isLeftOut(KeyState state) {
        return Set.of(KeyState.Status.FILTERED, KeyState.Status.EXCLUDED, KeyState.Status.DELETED)
                .contains(state.status());
    }

    private Optional<KeyState> state(String key) {
        return ledger.stream()
                .filter(state -> state.key().equals(key) && !state.announcement())
                .findFirst();
    }

    private String name(String key, FeedItem item) {
        Optional<String> id = item instanceof Change change ? change.employeeId() : ((Rejected) item).employeeId();
        return RecordKey.name(key, id.or(() -> selection.employeeIds().stream().findFirst()));
    }
}
