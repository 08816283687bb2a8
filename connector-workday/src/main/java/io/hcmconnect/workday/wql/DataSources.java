package io.hcmconnect.workday.wql;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType.Use;
import io.hcmconnect.wire.http.Request;
import io.hcmconnect.workday.session.WorkdaySession;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The tenant's WQL data sources. */
public final class DataSources {
    public static final String PREFIX = "wql:";
    private static final System.Logger LOG = System.getLogger(DataSources.class.getName());

    private final WorkdaySession session;
    private final WqlApi api;
    private final FieldCache fields;

    public DataSources(WorkdaySession session, Path cacheDirectory) {
        this.session = session;
        api = new WqlApi(session);
        fields = new FieldCache(session, api, cacheDirectory);
    }

    /** None for a password sign-in, or for an API client without access to WQL. */
    public List<ObjectSummary> objects() {
        try {
            return !session.usesOAuth()
                    ? List.of()
                    : api.list("dataSources").stream()
                            .map(source -> new ObjectSummary(
                                    PREFIX + alias(source),
                                    "WQL",
                                    source.path("descriptor").asText(),
                                    Set.of(Use.QUERY)))
                            .toList();
        } catch (ConnectorException e) {
            if (e.kind() != Kind.PERMISSION) {
                throw e;
            }
            LOG.log(System.Logger.Level.WARNING, "WQL data sources are not listed. {0}", e.getMessage());
            return List.of();
        }
    }

    /** A moment that has passed, and that no later query is older than. */
    public Instant now() {
        return api.clock().earliest();
    }

    public Source source(String name) {
        if (!session.usesOAuth()) {
            throw ConnectorException.invalid("WQL takes no password. Set auth.type to refresh-token or jwt.");
        }
        String alias = name.substring(PREFIX.length());
        JsonNode entry = api.list("dataSources?alias=" + Request.encode(alias)).stream()
                .filter(source -> alias(source).equals(alias))
                .findFirst()
                .orElseGet(() -> amongAll(alias));
        String path = "dataSources/" + Request.encode(entry.path("id").asText());
        JsonNode details = api.get(path);
        // The details list only the filters that are not required.
        List<JsonNode> filters =
                new ArrayList<>(details.path("dataSourceFilters").valueStream().toList());
        if (details.path("filterIsRequired").asBoolean()) {
            filters.addAll(api.list(path + "/dataSourceFilters"));
        }
        return new WqlSource(api, alias, details, fields.get(path + "/fields"), filters);
    }

    private JsonNode amongAll(String alias) {
        List<JsonNode> all = api.list("dataSources");
        return all.stream()
                .filter(source -> alias(source).equals(alias))
                .findFirst()
                .orElseThrow(() -> ConnectorException.invalid("There is no WQL data source '%s'.%s"
                        .formatted(
                                alias,
                                Spelling.suggestion(
                                        alias,
                                        all.stream().map(DataSources::alias).toList()))));
    }

    private static String alias(JsonNode source) {
        return source.path("alias").asText();
    }
}
