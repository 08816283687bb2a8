package io.hcmconnect.flows;

import io.hcmconnect.flows.calc.Calculator;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.definition.ChangeRoute;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.flows.source.ConnectorSource;
import io.hcmconnect.flows.source.HireDates;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.sync.source.QueryFeed;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A flow's source, opened for one run.
 *
 * @param retries where a parked or waiting key is read again
 * @param request for a change feed
 * @param allEvents for a feed of chosen events, the same without that choice
 * @param object its name as the service spells it; empty for a file
 * @param employeeIdField absent if records have no employee ID
 */
record BoundSource(
        Feed feed,
        Feed retries,
        Optional<FeedRequest> request,
        Optional<Supplier<Feed>> allEvents,
        String object,
        Optional<String> employeeIdField) {
    /** Empty if the flow has a mistake, which is added to its errors. */
    static Optional<BoundSource> file(
            SourceSpec.File spec,
            RunResources runResources,
            RunParameters run,
            Parameters parameters,
            Calculator calculator) {
        // Without onDelete, a file may hold only that day's changes, so a missing row is no delete.
        boolean complete = !(run.file().steps().onDelete() instanceof ChangeRoute.Unspecified)
                || run.request().mode() == RunRequest.Mode.NEW_BASELINE;
        return FileSources.open(spec, complete, runResources, parameters, calculator, run.errors())
                .map(feed -> new BoundSource(feed, feed, Optional.empty(), Optional.empty(), "", Optional.empty()));
    }

    static Optional<BoundSource> connector(
            ConnectorSource source,
            Connection connection,
            RunParameters run,
            Parameters parameters,
            Calculator calculator) {
        return source.query(parameters, calculator)
                .flatMap(query -> run.file()
                        .changes()
                        .map(changes -> changeFeed(source, connection, run, query, changes, parameters))
                        .orElseGet(() -> fullRead(source, connection, run, query, calculator)));
    }

    private static Optional<BoundSource> fullRead(
            ConnectorSource source, Connection connection, RunParameters run, Query query, Calculator calculator) {
        Function<Query, Feed> opener = checked -> QueryFeed.of(connection, checked, run.clock());
        return source.open(query, checked -> withHireDates(source, run, checked, opener))
                .map(feed -> {
                    Parameters wide = run.values(true);
                    Query widened = source.query(wide, calculator).orElseThrow();
                    Feed retries = withHireDates(
                            source,
                            run,
                            source.timeless(widened, wide),
                            checked -> run.file().once()
                                    ? QueryFeed.of(connection, checked, run.clock())
                                            .keepingOnly(onceConditions(source, run, widened, wide))
                                    : opener.apply(checked));
                    return new BoundSource(
                            feed,
                            retries,
                            Optional.empty(),
                            Optional.empty(),
                            source.type().name(),
                            source.employeeIdField());
                });
    }

    private static Optional<BoundSource> changeFeed(
            ConnectorSource source,
            Connection connection,
            RunParameters run,
            Query query,
            SourceSpec.Changes changes,
            Parameters parameters) {
        Function<Query, FeedRequest> request = checked -> new FeedRequest(checked, run.period(), changes.events());
        return run.errors()
                .attempt(
                        changes.place(),
                        any -> connection
                                .changes()
                                .orElseThrow(() -> ConnectorException.invalid("this connector has no change feeds.")))
                .flatMap(feeds -> source.open(
                                query,
                                checked ->
                                        withHireDates(source, run, checked, wider -> feeds.open(request.apply(wider))))
                        .map(feed -> new BoundSource(
                                feed,
                                run.file().once()
                                        ? withHireDates(
                                                source,
                                                run,
                                                query.withFilter(onceConditions(source, run, query, parameters)),
                                                wider -> feeds.open(FeedRequest.of(wider)))
                                        : feed,
                                Optional.of(request.apply(query)),
                                Optional.<Supplier<Feed>>of(
                                                () -> feeds.open(new FeedRequest(query, run.period(), Set.of())))
                                        .filter(any -> !changes.events().isEmpty()),
                                source.type().name(),
                                source.employeeIdField())));
    }

    /** What a record that a {@code once} flow has set aside must still meet. One that waits is followed whatever happens. */
    private static Filter onceConditions(
            ConnectorSource source, RunParameters run, Query query, Parameters parameters) {
        return run.file().steps().waitUntil().isPresent() ? Filter.all() : source.lastingConditions(query, parameters);
    }

    private static Feed withHireDates(
            ConnectorSource source, RunParameters run, Query query, Function<Query, Feed> opener) {
        return run.file().once() ? HireDates.open(query, source.type(), opener) : opener.apply(query);
    }
}
