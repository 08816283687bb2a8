package io.hcmconnect.benchmarks.pages;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.samples.Samples;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** SuccessFactors' OData API, for results of one page. Rows are laid out as in the captures. */
public final class ODataPages implements Service {
    private static final String CORE = "successfactors/odata/metadata/ec-core-api40sales.edmx";
    private static final Pattern QUOTED_ID = Pattern.compile("'(\\d+)'");

    private final Page metadata;
    private final Function<URI, Page> pages;

    private ODataPages(String metadata, Function<URI, Page> pages) {
        this.metadata = Page.xml(Samples.bytes(metadata));
        this.pages = pages;
    }

    /** Answers every query with this page of {@link #users}. */
    public static ODataPages ofUsers(Page page) {
        return new ODataPages(EdmEntity.USERS, address -> page);
    }

    /** Gives one row of an Employee Central entity for each ID in the filter. Each page is built once, and gzipped. */
    public static ODataPages ofPeople() {
        Map<String, EdmEntity> entities = new ConcurrentHashMap<>();
        Map<URI, Page> built = new ConcurrentHashMap<>();
        Function<URI, Page> build = address -> {
            String name = address.getPath().substring(address.getPath().lastIndexOf('/') + 1);
            List<String> ids = QUOTED_ID
                    .matcher(address.getQuery())
                    .results()
                    .map(id -> id.group(1))
                    .toList();
            return page(entities.computeIfAbsent(name, absent -> EdmEntity.read(CORE, name)), ids)
                    .gzipped();
        };
        return new ODataPages(CORE, address -> built.computeIfAbsent(address, build));
    }

    public static Page users(int rows) {
        return page(EdmEntity.read(EdmEntity.USERS, "User"), ids(rows));
    }

    public static Path userMetadata() {
        return Samples.path(EdmEntity.USERS);
    }

    /** IDs of eight digits. */
    public static List<String> ids(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> Integer.toString(10_000_000 + number))
                .toList();
    }

    @Override
    public Map<String, String> settings() {
        return SUCCESSFACTORS;
    }

    @Override
    public Page answer(URI address, String body) {
        return address.getPath().endsWith("$metadata") ? metadata : pages.apply(address);
    }

    private static Page page(EdmEntity entity, List<String> ids) {
        ObjectNode page = JsonTrees.object();
        ArrayNode results = page.putObject("d").putArray("results");
        for (String id : ids) {
            String uri = "https://api.example/odata/v2/" + entity.name() + "('" + id + "')";
            ObjectNode row = results.addObject();
            row.putObject("__metadata").put("uri", uri).put("type", "SFOData." + entity.name());
            entity.row(id)
                    .forEach((name, value) -> row.putPOJO(
                            name,
                            value.map(given -> spell(given, entity.types().getOrDefault(name, "")))
                                    .orElse(null)));
            entity.navigations()
                    .forEach(name -> row.putObject(name).putObject("__deferred").put("uri", uri + "/" + name));
        }
        return Page.json(JsonTrees.write(page).bytes());
    }

    private static Object spell(Object value, String type) {
        return switch (type) {
            case "Boolean", "Int32" -> value;
            case "DateTime" -> "/Date(" + ((Instant) value).toEpochMilli() + ")/";
            case "DateTimeOffset" -> "/Date(" + ((Instant) value).toEpochMilli() + "+0000)/";
            default -> value.toString();
        };
    }
}
