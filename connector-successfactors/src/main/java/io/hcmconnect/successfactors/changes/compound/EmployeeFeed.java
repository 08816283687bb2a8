package io.hcmconnect.successfactors.changes.compound;

import io.hcmconnect.engine.changes.Answers;
import io.hcmconnect.engine.changes.Chain;
import io.hcmconnect.engine.paging.Pulled;
import io.hcmconnect.engine.picklist.PickListCache;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.text.Mistakes;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.KeyedState;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.successfactors.sfapi.compound.CompoundEmployeeSource;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** CompoundEmployee as a feed: effective-dated delta, or period delta if the request names a period. */
public final class EmployeeFeed implements Feed {
    private final CompoundEmployeeSource source;
    private final QueryOperation reads;
    private final EmployeeQueries queries;
    private final Structure shape;
    private final Clock clock;

    private EmployeeFeed(
            CompoundEmployeeSource source,
            QueryOperation reads,
            EmployeeQueries queries,
            Structure shape,
            Clock clock) {
        this.source = source;
        this.reads = reads;
        this.queries = queries;
        this.shape = shape;
        this.clock = clock;
    }

    /**
     * @param clock stands in for the server's in a plan
     * @param mistakes thrown, together with those that are found here
     */
    public static Feed open(
            CompoundEmployeeSource source,
            PickListCache pickLists,
            FeedRequest request,
            Clock clock,
            Mistakes mistakes) {
        FeedRules.check(request, source, mistakes);
        Source unlimited = source.withoutReachCheck();
        QueryOperation reads = new Pipeline(object -> unlimited, pickLists);
        EmployeeQueries queries = new EmployeeQueries(request, source);
        mistakes.throwIfAny();
        Structure sent = reads.shape(queries.delta(new Leg(clock.instant(), false)));
        return new EmployeeFeed(source, reads, queries, Envelope.removeFrom(sent), clock);
    }

    @Override
    public Structure shape() {
        return shape;
    }

    @Override
    public boolean needsKeyedState() {
        return false;
    }

    @Override
    public boolean givesDeltas() {
        return true;
    }

    @Override
    public Set<String> editedSince(Instant moment, Collection<String> keys) {
        List<Query> searches = queries.editedSince(moment).stream()
                .map(query -> EmployeeQueries.among(query, keys))
                .toList();
        return keys.isEmpty() ? Set.of() : Set.copyOf(reader().keys(searches).toList());
    }

    @Override
    public Plan plan(Start start) {
        List<String> notes = new ArrayList<>();
        Optional<Leg> leg =
                Bookmark.of(start, queries.period(), clock.instant()).map(Bookmark::leg);
        if (leg.isEmpty()) {
            notes.add("This first run reads every employee whole.");
        } else if (queries.chooses()) {
            notes.add("Changed employees are found without the filter, and this request is sent for those who"
                    + " stayed in it. Those who moved in are read whole, and those who moved out are deletes.");
        }
        queries.period().ifPresent(period -> notes.add("What starts after " + period.to() + " waits for its period."));
        notes.add("The next run goes on from the earliest execution_timestamp, which a read of one employee gives"
                + " first. Whoever is edited during this run is then sent whole.");
        return reads.plan(leg.map(queries::delta).orElseGet(queries::whole)).and(new Plan(List.of(), notes));
    }

    @Override
    public Results<FeedItem> read(Start start, KeyedState state) {
        return new EmployeeRun(reader(), queries, source::serverTime).from(start);
    }

    @Override
    public Results<FeedItem> snapshot() {
        return reader().whole(queries.whole());
    }

    @Override
    public Results<FeedItem> fetch(Collection<String> keys) {
        EmployeeReader reader = reader();
        return Chain.inBatches(Pulled.of(keys), EmployeeQueries.BATCH, reader::wholeOrGone);
    }

    @Override
    public Results<FeedItem> fetchEmployees(Collection<String> employeeIds) {
        EmployeeReader reader = reader();
        String field = source.type().employeeId().orElseThrow().filterField();
        return Chain.inBatches(
                Pulled.of(employeeIds),
                EmployeeQueries.BATCH,
                ids -> Answers.forEmployees(ids, reader.whole(EmployeeQueries.among(queries.whole(), field, ids))));
    }

    private EmployeeReader reader() {
        return new EmployeeReader(reads, queries);
    }
}
