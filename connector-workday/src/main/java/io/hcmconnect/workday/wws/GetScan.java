package io.hcmconnect.workday.wws;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.paging.ReadAhead;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.wire.http.RetryPolicy;
import io.hcmconnect.wire.xml.Transcoder;
import io.hcmconnect.workday.criteria.LogCriteria;
import io.hcmconnect.workday.paging.ConcurrentPageReader;
import io.hcmconnect.workday.paging.PageFetcher;
import io.hcmconnect.workday.session.AsOfMoment;
import io.hcmconnect.workday.session.ServerClock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;

/** One read of a Get operation. All its parts and pages see the tenant as of the same moment. */
final class GetScan implements Scan {
    private static final int USUAL_PAGE = 400;
    private static final String PAGE = "Page";
    private static final String COUNT = "Count";
    private static final String IGNORE_INVALID = "Ignore_Invalid_References";
    private static final String SKIP_LATER = "Skip_Non_Existing_Instances";

    private final GetSource source;
    private final ServiceOperation call;
    private final GetRequest request;
    private final Read read;
    private final Transcoder transcoder;
    private final Set<String> flags;
    private final int pageSize;
    private final AsOfMoment asOfMoment;
    private final boolean namesRejected;

    GetScan(GetSource source, Read read, Transcoder transcoder, boolean namesRejected) {
        this.transcoder = transcoder;
        this.namesRejected = namesRejected;
        this.source = source;
        this.read = read;
        call = source.call();
        request = source.request();
        flags = source.group().chosen(read);
        pageSize = ConcurrentPageReader.sizeFor(read, USUAL_PAGE);
        asOfMoment = new AsOfMoment(read, source.type(), GetSource.AS_OF_ENTRY, GetSource.AS_OF_DATE);
    }

    @Override
    public int maxInValues() {
        return GetSource.LARGEST_PAGE;
    }

    @Override
    public int concurrency() {
        return call.session().concurrency();
    }

    @Override
    public Plan plan(Filter part) {
        ObjectNode parts = unpinned(part);
        List<String> notes = new ArrayList<>();
        if (asOfMoment.needsClock()) {
            notes.add("Get_Server_Timestamp is called first. Every request then carries that moment and its Pacific"
                    + " date as the as-of values, unless an option gives them.");
        }
        if (isPaged(parts)) {
            notes.add("Further pages follow, %d at a time. The distinct records must equal Total_Results."
                    .formatted(concurrency()));
        }
        return new Plan(
                List.of(call.plan(page(parts, new PageFetcher.Slice(0, pageSize, RetryPolicy.ALWAYS)), descriptors())),
                notes);
    }

    /** A part's request, as far as it is known without Workday's clock. */
    ObjectNode unpinned(Filter part) {
        return parts(part, flags, asOfMoment.givenEntry(), asOfMoment.givenDay());
    }

    @Override
    public void read(Filter part, Sink sink) {
        TenantProbes probes = source.probes();
        if (source.criteria().hasSeveralLogBlocks(part)) {
            probes.requireEveryLogBlock(this::aside);
        }
        Sink ordered = source.isWorkers() && flags.contains(ManagementChains.FLAG)
                ? new ManagementChains(probes, this::aside, sink)
                : sink;
        Filter criteria = source.besideIds(part);
        // An operation with a log can be searched by its criteria alone. Those of others may only qualify the IDs.
        if (criteria.equals(Filter.all())
                || !source.criteria().hasLog()
                || source.type().keys().isEmpty()) {
            fetch(part, flags, pageSize, read.limit(), ordered);
            return;
        }
        Predicate<Document> appliesBoth =
                record -> source.isWorkers() && probes.appliesCriteriaBesideIds(record, this::aside);
        // Some of these may be dropped, so the limit cannot end the read here.
        try (MatchingRecords matching = new MatchingRecords(criteria, appliesBoth, this::aside, ordered)) {
            fetch(part, flags, read.pageSize().orElse(USUAL_PAGE), OptionalLong.empty(), matching);
        }
    }

    private Results<ReadItem> aside(Filter filter, Set<String> sections, OptionalLong limit) {
        Set<String> wanted = new HashSet<>(sections);
        wanted.add(ResponseGroup.REFERENCE);
        int size = (int) limit.orElse(GetSource.LARGEST_PAGE);
        return ReadAhead.of(sink -> fetch(filter, wanted, size, limit, sink));
    }

    private void fetch(Filter part, Set<String> wanted, int size, OptionalLong limit, Sink sink) {
        ObjectNode parts = parts(part, wanted, asOfMoment.entry(this::now), asOfMoment.day(this::now));
        Optional<LocalDate> day = asOfMoment.day(this::now);
        boolean paged = isPaged(parts);
        IdLookup lookup = new IdLookup(source, parts, WorkerIds.in(part), sink);
        PageFetcher fetcher = (slice, page) -> {
            if (!paged && slice.offset() > 0) {
                throw ConcurrentPageReader.incomplete(
                        call.name(), "it has more records than it sent, and this request cannot name a page");
            }
            return lookup.fetch(
                    page,
                    json -> call.send(
                            page(json, slice),
                            descriptors(),
                            slice.retryPolicy(),
                            xml -> new PageReader(
                                            source, transcoder, slice, lookup.isByReference(), namesRejected, day, page)
                                    .read(xml.body())));
        };
        ConcurrentPageReader.read(call.name(), fetcher, paged ? size : 1, concurrency(), limit, sink);
        // A limit, a criterion or an earlier entry moment may be why a worker did not come.
        if (limit.isEmpty()
                && source.besideIds(part).equals(Filter.all())
                && asOfMoment.givenEntry().isEmpty()) {
            lookup.rejectUnanswered();
        }
    }

    /** Where the time is only roughly known, it must not lie before the entries that the filter asks for. */
    private Instant now() {
        ServerClock.Reading clock = call.session().serverClock().read();
        LogCriteria.checkAgainstClock(read.filter(), clock.latest());
        return LogCriteria.enteredThrough(read.filter())
                .filter(clock.earliest()::isBefore)
                .orElse(clock.earliest());
    }

    private boolean descriptors() {
        return read.options().flag(GetSource.DESCRIPTORS);
    }

    /** All of a request that is the same on every page. Paging is offered first, as a read is complete only with it. */
    private ObjectNode parts(Filter part, Set<String> wanted, Optional<Instant> entry, Optional<LocalDate> day) {
        RequestDraft draft = new RequestDraft(call, request, source.selection(part));
        asOfMoment.givenEntry().ifPresent(given -> draft.demand(request.filter(), GetSource.AS_OF_ENTRY.name(), given));
        asOfMoment.givenDay().ifPresent(given -> draft.demand(request.filter(), GetSource.AS_OF_DATE.name(), given));
        source.group().given(read).filter(wanted::contains).forEach(flag -> draft.demand(request.group(), flag, true));
        draft.offer(request.filter(), PAGE, 1);
        draft.offer(request.filter(), COUNT, 1);
        entry.ifPresent(moment -> draft.offer(request.filter(), GetSource.AS_OF_ENTRY.name(), moment));
        day.ifPresent(date -> draft.offer(request.filter(), GetSource.AS_OF_DATE.name(), date));
        if (draft.has(request.references())) {
            draft.offer(request.references(), IGNORE_INVALID, true);
            asOfMoment.givenEntry().ifPresent(given -> draft.offer(request.references(), SKIP_LATER, true));
        } else {
            request.inactiveFlags().forEach(flag -> draft.offer(request.criteria(), flag, true));
        }
        wanted.forEach(flag -> draft.offer(request.group(), flag, true));
        return draft.finish();
    }

    private boolean isPaged(ObjectNode parts) {
        return request.filter()
                .filter(filter -> parts.path(filter.name()).has(PAGE))
                .isPresent();
    }

    private ObjectNode page(ObjectNode parts, PageFetcher.Slice slice) {
        ObjectNode json = parts.deepCopy();
        if (isPaged(parts)) {
            json.withObjectProperty(request.filter().orElseThrow().name())
                    .put(PAGE, slice.number())
                    .put(COUNT, slice.size());
        }
        return json;
    }
}
