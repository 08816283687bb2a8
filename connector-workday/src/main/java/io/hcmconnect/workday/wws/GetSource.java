package io.hcmconnect.workday.wws;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.ValidationProblem;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Filter.Comparison;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.wire.xml.Transcoder;
import io.hcmconnect.wire.xml.XmlText;
import io.hcmconnect.workday.criteria.RequestCriteria;
import io.hcmconnect.workday.schema.PacificTime;
import io.hcmconnect.workday.schema.RecordMapping;
import io.hcmconnect.workday.schema.XmlType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Get operation as something to query. */
public final class GetSource implements Source {
    public static final Setting AS_OF_DATE = Setting.optional(
            "As_Of_Effective_Date", Setting.Kind.DATE, "Reads what is in effect on this day. Default: today, Pacific.");
    public static final Setting AS_OF_ENTRY = Setting.optional(
            "As_Of_Entry_DateTime",
            Setting.Kind.INSTANT,
            "Reads what had been entered by this moment. Default: the start of the read, by Workday's clock.");
    static final Setting DESCRIPTORS = Setting.defaulted(
            "Include_Reference_Descriptors_In_Response",
            Setting.Kind.BOOLEAN,
            "true",
            "Gives each reference its display name, as Descriptor.");
    public static final int LARGEST_PAGE = 999;

    private final ServiceOperation call;
    private final GetRequest request;
    private final GetReply reply;
    private final RequestCriteria criteria;
    private final ResponseGroup group;
    private final ObjectType type;
    private final Transcoder transcoder;
    private final boolean workers;
    private final TenantProbes probes = new TenantProbes();

    GetSource(ServiceOperation call) {
        this.call = call;
        request = GetRequest.of(call.input());
        reply = GetReply.of(call.output());
        criteria =
                RequestCriteria.ofRequest(request.type(), request.references(), request.criteria(), request.others());
        workers = call.operation().name().equals("Get_Workers");
        group = new ResponseGroup(request, reply, workers);
        type = describe();
        transcoder = RecordMapping.transcoder(type.record())
                .keyedBy(type.keys())
                .capturing(workers ? WorkerRecord.PATHS : List.of());
    }

    private ObjectType describe() {
        List<Setting> options = new ArrayList<>();
        Stream.of(AS_OF_DATE, AS_OF_ENTRY)
                .filter(option -> request.offers(request.filter(), option.name()))
                .forEach(options::add);
        options.add(DESCRIPTORS);
        options.addAll(group.options());
        Structure record = reply.counters().isPresent() ? reply.record().structure() : call.replyShape();
        ObjectType.Builder builder = call.type().toBuilder()
                .record(record)
                .uses(Set.of(ObjectType.Use.QUERY, ObjectType.Use.EXECUTE))
                .criteria(criteria.structure())
                .keys(reply.key().map(key -> key + "/" + XmlType.WID).stream().toList())
                .options(options);
        if (workers) {
            builder.shortNames(WorkerNames.of(record))
                    .criteria(WorkerIds.addedTo(criteria.structure()))
                    .employeeId(WorkerIds.PATH, WorkerIds.FIELD)
                    .hireDate("hireDate");
        }
        return builder.build();
    }

    @Override
    public ObjectType type() {
        return type;
    }

    @Override
    public ZoneId zone() {
        return PacificTime.ZONE;
    }

    @Override
    public List<ValidationProblem> problems(Read read) {
        List<ValidationProblem> errors = new ArrayList<>(group.problems(read));
        if (read.pageSize().orElse(1) > LARGEST_PAGE) {
            errors.add(new ValidationProblem(
                    Code.PAST_LIMIT,
                    Place.PAGE_SIZE,
                    "A Workday page holds at most %d records.".formatted(LARGEST_PAGE)));
        }
        if (request.filter().isPresent() && reply.counters().isEmpty()) {
            errors.add(new ValidationProblem(
                    Code.UNSUPPORTED,
                    Place.NONE,
                    "%s has pages but does not count its records, so no read could be shown complete. Execute it."
                            .formatted(call.name())));
        }
        try {
            if (!read.filter().equals(Filter.none())) {
                call.body(new GetScan(this, read, transcoder, false)
                        .unpinned(read.filter().map(GetSource::telling)));
            }
        } catch (ConnectorException e) {
            e.problems().forEach(problem -> errors.add(problem.orAt(Place.FILTER)));
        }
        return errors;
    }

    /** A list may hold millions. Two values show whether its place takes a list; of the rest, only odd ones can fail. */
    private static Filter telling(Comparison leaf) {
        Stream<Value> odd = leaf.values().stream()
                .skip(2)
                .filter(value ->
                        value.text().isBlank() || !value.text().codePoints().allMatch(XmlText::isLegal))
                .limit(1);
        return leaf.withValues(
                Stream.concat(leaf.values().stream().limit(2), odd).toList());
    }

    @Override
    public Scan scan(Read read) {
        return new GetScan(this, read, transcoder(read), false);
    }

    /** The same, for a reader that goes by employee IDs: a rejected worker, whose key is a WID, also has that ID. */
    public Source namingRejectedWorkers() {
        return namingRejectedWorkers(this::transcoder);
    }

    /** The same, for a reader that selects nothing and yet looks only at these paths of plain names. */
    public Source namingRejectedWorkers(List<String> needed) {
        Transcoder selective = selecting(needed);
        return namingRejectedWorkers(read -> selective);
    }

    private Source namingRejectedWorkers(Function<Read, Transcoder> transcoders) {
        return new Source() {
            @Override
            public ObjectType type() {
                return type;
            }

            @Override
            public List<ValidationProblem> problems(Read read) {
                return GetSource.this.problems(read);
            }

            @Override
            public Scan scan(Read read) {
                return new GetScan(GetSource.this, read, transcoders.apply(read), true);
            }
        };
    }

    /** The flags of the response group that bring these paths of plain names. */
    public Set<String> flagsFor(List<String> paths) {
        return group.needed(paths);
    }

    /** The options with which a query that selects nothing sets these flags, and no others. */
    public Map<String, String> optionsForOnly(Set<String> flags) {
        return group.options().stream()
                .map(Setting::name)
                .collect(Collectors.toMap(name -> name, name -> String.valueOf(flags.contains(name))));
    }

    /** The references and criteria of a request. */
    ObjectNode selection(Filter filter) {
        return criteria.toJson(WorkerIds.expand(filter));
    }

    /** The criteria of a filter that also has IDs; otherwise none. */
    Filter besideIds(Filter filter) {
        List<Filter> others = filter.conjuncts().stream()
                .filter(conjunct ->
                        WorkerIds.expand(conjunct).comparisons().noneMatch(leaf -> criteria.isLookup(leaf.field())))
                .toList();
        return others.size() < filter.conjuncts().size() ? Filter.allOf(others) : Filter.all();
    }

    RequestCriteria criteria() {
        return criteria;
    }

    boolean isWorkers() {
        return workers;
    }

    TenantProbes probes() {
        return probes;
    }

    /** It leaves out what the read does not need. */
    Transcoder transcoder(Read read) {
        return read.defaultFields() ? transcoder : selecting(read.fields());
    }

    private Transcoder selecting(List<String> needed) {
        List<String> own = workers ? ManagementChains.NEEDS : List.of();
        return transcoder.selecting(Stream.concat(needed.stream(), own.stream()).toList());
    }

    ServiceOperation call() {
        return call;
    }

    GetRequest request() {
        return request;
    }

    GetReply reply() {
        return reply;
    }

    ResponseGroup group() {
        return group;
    }
}
