package io.hcmconnect.workday.wql;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.wire.http.Repeats;
import io.hcmconnect.wire.http.Request;
import io.hcmconnect.workday.paging.Pager;
import io.hcmconnect.workday.paging.Pages;
import io.hcmconnect.workday.schema.Pacific;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One data source. */
final class WqlSource implements Source {
    private static final System.Logger LOG = System.getLogger(WqlSource.class.getName());
    private static final String KEY = "workdayID";
    private static final int LARGEST_PAGE = 10_000;
    private static final int USUAL_PAGE = 5_000;
    private static final int LONGEST_STATEMENT = 16_000;

    private final WqlApi api;
    private final String alias;
    private final ObjectType type;
    private final boolean needsFilter;

    WqlSource(WqlApi api, String alias, JsonNode details, List<JsonNode> fields) {
        this.api = api;
        this.alias = alias;
        needsFilter = details.path("filterIsRequired").asBoolean();
        Structure row = Structure.of(alias, fields.stream().map(WqlTypes::field).toList());
        List<Field> parameters = new ArrayList<>();
        details.path("requiredParameters").forEach(entry -> parameters.add(WqlTypes.parameter(entry)));
        type = ObjectType.builder(DataSources.PREFIX + alias, row)
                .label(details.path("descriptor").asText())
                .criteria(Structure.of("parameters", parameters))
                .keys(row.field(KEY).map(Field::name).stream().toList())
                .options(WqlText.options(details))
                .build();
    }

    @Override
    public ObjectType type() {
        return type;
    }

    @Override
    public ZoneId zone() {
        return Pacific.ZONE;
    }

    @Override
    public List<String> mistakes(Read read) {
        List<String> mistakes = new ArrayList<>();
        if (read.defaultFields()) {
            mistakes.add("WQL has no default fields. Select some of the %d that %s has."
                    .formatted(type.record().fields().size(), type.name()));
        }
        if (needsFilter && !read.options().has(WqlText.FILTER)) {
            mistakes.add("%s needs the option '%s'.".formatted(type.name(), WqlText.FILTER.name()));
        }
        if (read.pageSize().orElse(1) > LARGEST_PAGE) {
            mistakes.add("A WQL page holds at most 10,000 rows.");
        }
        try {
            statement(read, read.filter());
        } catch (ConnectorException e) {
            mistakes.add(String.valueOf(e.getMessage()));
        }
        return mistakes;
    }

    private String statement(Read read, Filter part) {
        return WqlText.statement(alias, type.criteria(), read, part);
    }

    @Override
    public Scan scan(Read read) {
        int pageSize = Pages.sizeFor(read, USUAL_PAGE);
        return new Scan() {
            @Override
            public boolean fits(Filter part) {
                return statement(read, part).length() <= LONGEST_STATEMENT;
            }

            @Override
            public int concurrency() {
                return api.concurrency();
            }

            @Override
            public Plan plan(Filter part) {
                String statement = statement(read, part);
                Request first = api.query(statement, new Pager.Slice(0, pageSize, Repeats.ALWAYS));
                return new Plan(
                        List.of(new Plan.Request(first.line().replaceFirst("query=[^&]*", "query=..."), statement)),
                        List.of("Further pages follow by offset. The rows must equal the total."));
            }

            @Override
            public void read(Filter part, Sink sink) {
                Pager pager = pager(statement(read, part));
                Pages.read(type.name(), pager, pageSize, concurrency(), read.limit(), new Unpaced(sink));
            }
        };
    }

    private Pager pager(String statement) {
        LOG.log(System.Logger.Level.DEBUG, () -> WqlText.masked(statement));

        return (slice, page) -> {
            long total = api.fetch(api.query(statement, slice), slice, page, this::document);
            if (total >= WqlText.MOST_ROWS) {
                throw new ConnectorException(
                        Kind.LIMIT, "WQL stops at 1,000,000 rows, and this query reaches that. Narrow the filter.");
            }
            return total;
        };
    }

    private Document document(JsonNode row) {
        Optional<String> key = Optional.of(row.path(KEY).asText())
                .filter(id -> !id.isEmpty() && !type.keys().isEmpty())
                .map(id -> RecordKey.join(List.of(id)));
        return new Document(key, JsonTrees.write(WqlTypes.typed(row, type.record())));
    }

    /** Workday keeps a result only for a while, and then pages would come from a new one. So no page waits for the consumer. */
    private record Unpaced(Sink sink) implements Sink {
        @Override
        public void add(ReadItem item) {
            sink.add(item);
        }

        @Override
        public void expect(long records) {
            sink.expect(records);
        }

        @Override
        public void awaitRoom() {}
    }
}
