package io.hcmconnect.workday.report;

import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.wire.http.Reply;
import io.hcmconnect.wire.http.Request;
import io.hcmconnect.wire.xml.Transcoder;
import io.hcmconnect.wire.xml.XmlReader;
import io.hcmconnect.workday.paging.ConcurrentPageReader;
import io.hcmconnect.workday.schema.PacificTime;
import io.hcmconnect.workday.schema.RecordMapping;
import io.hcmconnect.workday.schema.SchemaReader;
import io.hcmconnect.workday.schema.ServiceSchema;
import io.hcmconnect.workday.session.WorkdaySession;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A report: rows typed by its XSD, and its prompts as filter fields. */
public final class ReportSource implements Source {
    public static final String PREFIX = "report:";

    private static final int LONGEST_ADDRESS = 16_000;

    private final WorkdaySession session;
    private final String owner;
    private final String report;
    private final ReportSchema schema;
    private final ReportPrompts prompts;
    private final ObjectType type;
    private final Transcoder transcoder;

    /** Reads the report's XSD. */
    public ReportSource(WorkdaySession session, String name) {
        String[] parts = name.substring(PREFIX.length()).split("/", -1);
        if (parts.length != 2 || Stream.of(parts).anyMatch(part -> part.matches("[.\\s]*"))) {
            throw ConnectorException.invalid("A report is named report:OWNER/NAME, not '%s'.".formatted(name));
        }
        this.session = session;
        owner = parts[0];
        report = parts[1].replace(' ', '_');
        schema = schema(name);
        prompts = new ReportPrompts(schema);
        type = ObjectType.builder(name, schema.row())
                .criteria(prompts.structure(Filter.all()))
                .build();
        transcoder = RecordMapping.transcoder(schema.row());
    }

    private ReportSource(ReportSource other, ObjectType type) {
        session = other.session;
        owner = other.owner;
        report = other.report;
        schema = other.schema;
        prompts = other.prompts;
        transcoder = other.transcoder;
        this.type = type;
    }

    private ReportSchema schema(String name) {
        try {
            return ReportSchema.find(query -> session.call(
                    Request.get(session.address().report(owner, report, query)),
                    reply -> readSchema(session.open(reply.asSchema(), name).body())));
        } catch (ConnectorException e) {
            if (e.kind() != Kind.VERSION && e.kind() != Kind.REFUSED) {
                throw e;
            }
            throw new ConnectorException(
                    Kind.INVALID,
                    "Workday has no %s. It must be enabled as a web service, and shared with this user. (%s)"
                            .formatted(name, e.getMessage()),
                    e);
        }
    }

    /** A tenant that does not know the query takes it for a prompt, and asking again would only run the report again. */
    private static ServiceSchema readSchema(XmlReader xml) {
        if (xml.name().equals(ReportSchema.DATA)) {
            throw new ConnectorException(Kind.REFUSED, "Workday sent the report's rows in place of its schema.");
        }
        return SchemaReader.read(xml);
    }

    @Override
    public ObjectType type() {
        return type;
    }

    @Override
    public Source withCriteriaOf(Filter filter) {
        return new ReportSource(
                this, type.toBuilder().criteria(prompts.structure(filter)).build());
    }

    @Override
    public ZoneId zone() {
        return PacificTime.ZONE;
    }

    @Override
    public List<ValidationProblem> problems(Read read) {
        try {
            return read.filter().equals(Filter.none())
                            || request(read.filter()).line().length() <= LONGEST_ADDRESS
                    ? List.of()
                    : List.of(new ValidationProblem(
                            Code.PAST_LIMIT,
                            Place.FILTER,
                            "A report's prompts must fit in an address of 16,000 characters. Ask for fewer values."));
        } catch (ConnectorException e) {
            return e.problems().stream()
                    .map(problem -> problem.orAt(Place.FILTER))
                    .toList();
        }
    }

    private Request request(Filter filter) {
        return Request.get(session.address().report(owner, report, prompts.query(filter)));
    }

    @Override
    public Scan scan(Read read) {
        // Whole columns, since a cell's shape can depend on any of its members.
        Transcoder columns = read.defaultFields()
                ? transcoder
                : transcoder.selecting(read.fields().stream()
                        .map(path -> path.split("/", 2)[0])
                        .toList());
        return new Scan() {
            /** A report may add its rows up, so two runs with half of a list each are not the same as one. */
            @Override
            public int maxInValues() {
                return Integer.MAX_VALUE;
            }

            @Override
            public int concurrency() {
                return 1;
            }

            @Override
            public Plan plan(Filter part) {
                return new Plan(
                        List.of(new Plan.Request(request(part).line(), "")),
                        List.of("A report has no pages, and sends all its columns."));
            }

            @Override
            public void read(Filter part, Sink sink) {
                for (String prompt : prompts.unlisted(part)) {
                    sink.add(Notice.of(
                                    Notice.Code.UNVERIFIED,
                                    "The report's schema does not list the prompt '%s'. If the report has no such prompt, Workday ignores it."
                                            .formatted(prompt))
                            .at(Place.FILTER));
                }
                stream(request(part), columns, read.limit().orElse(Long.MAX_VALUE), sink);
            }
        };
    }

    /**
     * Rows go out as they come. They have no key, so a report that breaks after its first row cannot be run again. One
     * that fails before it is, and its rows then wait until they are known to be all.
     */
    private void stream(Request request, Transcoder columns, long limit, Sink sink) {
        AtomicBoolean begun = new AtomicBoolean();
        AtomicBoolean tried = new AtomicBoolean();
        try (Spool<ReadItem> waiting = Spool.ofReadItems()) {
            session.call(request.retriesUnless(begun::get), reply -> {
                waiting.clear();
                if (tried.getAndSet(true)) {
                    return readRows(reply, columns, limit, waiting::add);
                }
                return readRows(reply, columns, limit, row -> {
                    begun.set(true);
                    sink.add(row);
                });
            });
            waiting.drainTo(sink::add);
        }
    }

    private long readRows(Reply reply, Transcoder columns, long limit, Consumer<ReadItem> out) throws IOException {
        XmlReader xml = session.open(reply, type.name()).body();
        if (!xml.name().equals(ReportSchema.DATA)) {
            throw ConcurrentPageReader.incomplete(
                    type.name(), "it is <%s> in place of <%s>".formatted(xml.name(), ReportSchema.DATA));
        }
        long documents = 0;
        while (documents < limit && xml.nextChild()) {
            ReadItem row = schema.inOneShape(columns.read(xml).item());
            documents += row instanceof Document ? 1 : 0;
            out.accept(row);
        }
        if (documents < limit) {
            xml.finish();
        }
        return documents;
    }
}
