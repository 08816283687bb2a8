package io.hcmconnect.tenants.workday;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact.Pay;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Request;
import io.hcmconnect.tenants.workday.Column.Row;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The WQL endpoints: data sources, their fields, and data. */
final class Wql {
    private static final int LONGEST_GET_QUERY = 2_048;
    private static final String EFFECTIVE = "effectiveAsOfDate";
    private static final String ENTRY = "entryMoment";
    private static final List<Source> SOURCES = List.of(
            new Source("allWorkers", "All Workers", worker -> true),
            new Source(
                    "allActiveEmployees",
                    "All Active Employees",
                    worker -> worker.employment().active() && !worker.identity().contractor()),
            new Source(
                    "terminatedWorkers",
                    "Terminated Workers",
                    worker -> worker.employment().terminationDate() != null));

    private final Company company;
    private final Account account;
    private final Selections selections = new Selections();

    private record Source(String alias, String name, Predicate<Worker> has) {
        String id() {
            return Ref.wid("Data_Source", alias);
        }

        Map<String, Object> summary() {
            return Map.of(
                    "id",
                    id(),
                    "descriptor",
                    name,
                    "alias",
                    alias,
                    "primaryBusinessObject",
                    instance(Refs.code("Business_Object", "Worker")));
        }
    }

    Wql(Company company, Account account) {
        this.company = company;
        this.account = account;
    }

    /** The path is what follows the tenant's name. */
    Reply serve(Request request, String path) {
        if (!request.authorization("Bearer").map(account::acceptsToken).orElse(false)) {
            return Json.error(401, "invalid access token");
        }
        try {
            return path.equals("data") ? data(request) : metadata(request.query(), path);
        } catch (IllegalArgumentException | DateTimeException | IOException e) {
            return Json.error(400, "Invalid request: " + e.getMessage());
        }
    }

    private static Reply metadata(Map<String, String> query, String path) {
        if (path.equals("dataSources")) {
            return listing(query, SOURCES.stream().map(Source::summary));
        }
        for (Source source : SOURCES) {
            if (path.equals("dataSources/" + source.id())) {
                Map<String, Object> detail = new HashMap<>(source.summary());
                detail.putAll(
                        Map.of("filterIsRequired", false, "supportsEffectiveDate", true, "supportsEntryDate", true));
                return Json.reply(200, detail);
            } else if (path.equals("dataSources/" + source.id() + "/fields")) {
                return listing(
                        query,
                        Column.ALL.stream()
                                .map(column -> Map.of(
                                        "id", Ref.wid("Field", column.alias()),
                                        "descriptor", column.element().replace('_', ' '),
                                        "alias", column.alias(),
                                        "type", column.kind().inWql)));
            }
        }
        return WorkdayTenant.notFound();
    }

    private static Reply listing(Map<String, String> query, Stream<Map<String, Object>> entries) {
        String alias = query.getOrDefault("alias", "");
        List<Map<String, Object>> all = entries.filter(
                        entry -> String.valueOf(entry.get("alias")).contains(alias))
                .toList();
        return envelope(all.size(), page(all, query, 20, 100));
    }

    private Reply data(Request request) throws IOException {
        Map<String, String> options = request.query();
        boolean posted = request.method().equals("POST");
        String text = posted
                ? Json.MAPPER.readTree(request.body()).path("query").asText()
                : options.getOrDefault("query", "");
        if (!posted && text.length() > LONGEST_GET_QUERY) {
            throw new IllegalArgumentException("A query of more than 2,048 characters must be posted");
        }
        WqlParser.Query query = WqlParser.parse(text);
        Source source = SOURCES.stream()
                .filter(candidate -> candidate.alias().equals(query.source()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("This data source is invalid: " + query.source()));
        Map<String, String> parameters = query.parameters();
        if (!Set.of(EFFECTIVE, ENTRY).containsAll(parameters.keySet())) {
            throw new IllegalArgumentException("A data source takes only " + EFFECTIVE + " and " + ENTRY);
        }
        Instant entry = Optional.ofNullable(parameters.get(ENTRY))
                .map(moment -> Pacific.parseMoment(moment.replace(' ', 'T')))
                .orElse(company.now());
        Optional<LocalDate> effective =
                Optional.ofNullable(parameters.get(EFFECTIVE)).map(LocalDate::parse);
        Selections.Selection selection =
                selections.get(text, options.getOrDefault("offset", "0").equals("0"), entry, () -> {
                    Stream<Row> rows = company.histories(entry)
                            .map(history -> Row.of(history, effective.orElse(Pacific.day(entry))))
                            .filter(row -> source.has().test(row.worker())
                                    && query.where().test(row));
                    return query.order()
                            .map(rows::sorted)
                            .orElse(rows)
                            .limit(query.limit())
                            .mapToInt(row -> row.worker().identity().index());
                });
        LocalDate date = effective.orElse(Pacific.day(selection.entry()));
        List<Map<String, Object>> rows = page(selection.indexes(), options, 1_000, 10_000).stream()
                .flatMap(index -> company.history(index, selection.entry()).stream())
                .map(history -> row(query.fields(), Row.of(history, date)))
                .toList();
        return envelope(selection.indexes().size(), rows);
    }

    private static Map<String, Object> row(Map<String, Column> fields, Row row) {
        Map<String, Object> values = new HashMap<>();
        fields.forEach((name, column) -> {
            List<Object> found = column.values(row).stream().map(Wql::json).toList();
            if (!found.isEmpty()) {
                values.put(name, column.kind() == Column.Kind.INSTANCES ? found : found.get(0));
            }
        });
        return values;
    }

    private static Object json(Object value) {
        if (value instanceof Pay pay) {
            return Map.of("value", pay.annualAmount().toPlainString(), "currency", pay.currency());
        }
        return value instanceof Ref reference
                ? instance(reference)
                : value instanceof Boolean ? value : value.toString();
    }

    private static Map<String, String> instance(Ref reference) {
        return new TreeMap<>(Map.of("descriptor", reference.descriptor(), "id", reference.wid()));
    }

    private static <T> List<T> page(List<T> all, Map<String, String> query, int usual, int most) {
        int limit = Integer.parseInt(query.getOrDefault("limit", Integer.toString(usual)));
        int offset = Math.min(Integer.parseInt(query.getOrDefault("offset", "0")), all.size());
        if (limit < 1 || limit > most || offset < 0) {
            throw new IllegalArgumentException("The limit must be from 1 to " + most + ", and the offset not negative");
        }
        return all.subList(offset, Math.min(offset + limit, all.size()));
    }

    private static Reply envelope(int total, List<Map<String, Object>> data) {
        return Json.reply(
                200, Json.MAPPER.createObjectNode().put("total", total).putPOJO("data", data));
    }
}
