package io.hcmconnect.flows;

import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.flows.calc.Calculator;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.definition.FlowMistakes;
import io.hcmconnect.flows.definition.Route;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.destination.FileCarrier;
import io.hcmconnect.flows.endpoint.Opened;
import io.hcmconnect.flows.source.ConnectorSource;
import io.hcmconnect.flows.source.FileFeed;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.sync.source.QueryFeed;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A flow's source, opened for one run.
 *
 * @param retries where a parked or waiting key is read again
 * @param request for a change feed
 * @param employeeIdField absent if records have no employee ID
 */
record BoundSource(Feed feed, Feed retries, Optional<FeedRequest> request, Optional<String> employeeIdField) {
    /** Nothing if there is a mistake, which is noted. */
    static Optional<BoundSource> file(
            SourceSpec.File spec, Opened opened, RunParameters run, Parameters parameters, Calculator calculator) {
        FlowMistakes mistakes = run.mistakes();
        // Without onDelete, each file may hold only the day's news.
        boolean complete = !(run.file().steps().onDelete() instanceof Route.Unstated)
                || run.request().mode() == RunRequest.Mode.NEW_BASELINE;
        spec.key()
                .forEach(column -> mistakes.attempt(
                        column,
                        name -> new FieldPath(List.of(new FieldPath.Step(name, List.of())))
                                .resolve("'columns'", Structure.of("", spec.columns()))));
        return opened.files(spec.sftp(), mistakes)
                .flatMap(store -> mistakes.attempt(spec.path(), template -> {
                    String path = parameters.fill(template, calculator, FileCarrier::namePart);
                    store.check(path);
                    FileFeed feed = opened.closing(
                            new FileFeed(spec, store, path, parameters.clock(), complete), FileFeed::close);
                    return new BoundSource(feed, feed, Optional.empty(), Optional.empty());
                }));
    }

    static Optional<BoundSource> connector(
            ConnectorSource source,
            Connection connection,
            RunParameters run,
            Parameters parameters,
            Calculator calculator) {
        Optional<SourceSpec.Changes> changes = run.file().changes();
        return source.query(parameters, calculator).flatMap(query -> {
            if (changes.isEmpty()) {
                return source.open(query, checked -> QueryFeed.of(connection, checked, parameters.clock()))
                        .map(feed -> {
                            Parameters wide = run.values(true);
                            QueryFeed retries = QueryFeed.of(
                                    connection,
                                    source.timeless(
                                            source.query(wide, calculator).orElseThrow(), wide),
                                    wide.clock());
                            return new BoundSource(
                                    feed,
                                    run.file().once() ? retries.unfiltered() : retries,
                                    Optional.empty(),
                                    source.employeeIdField());
                        });
            }
            Function<Query, FeedRequest> request = checked ->
                    new FeedRequest(checked, run.period(), changes.get().events());
            return run.mistakes()
                    .attempt(
                            changes.get().place(),
                            any -> connection
                                    .changes()
                                    .orElseThrow(
                                            () -> ConnectorException.invalid("this connector has no change feeds.")))
                    .flatMap(feeds -> source.open(query, checked -> feeds.open(request.apply(checked)))
                            .map(feed -> new BoundSource(
                                    feed,
                                    run.file().once()
                                            ? feeds.open(FeedRequest.of(query.withFilter(Filter.all())))
                                            : feed,
                                    Optional.of(request.apply(query)),
                                    source.employeeIdField())));
        });
    }
}
