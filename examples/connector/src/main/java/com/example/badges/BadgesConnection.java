package com.example.badges;

import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.wire.http.Http;
import java.util.List;
import java.util.Map;

/** Holds the HTTP client, and finds objects by name. */
final class BadgesConnection implements Connection, Browser {
    private final Http http;
    private final Map<String, Source> sources;

    BadgesConnection(Settings settings) {
        http = Http.open(settings);
        Source badges = new Badges(http, settings.url(BadgesConnector.URL), settings.secret(BadgesConnector.TOKEN));
        sources = Map.of(badges.type().name(), badges);
    }

    @Override
    public QueryOperation queries() {
        return new Pipeline(this::source);
    }

    @Override
    public Browser browser() {
        return this;
    }

    @Override
    public List<ObjectSummary> objects() {
        return sources.values().stream()
                .map(Source::type)
                .map(type -> new ObjectSummary(type.name(), "REST", type.label()))
                .toList();
    }

    @Override
    public ObjectType describe(String object) {
        return source(object).type();
    }

    private Source source(String object) {
        Source source = sources.get(object);
        if (source == null) {
            throw ConnectorException.invalid(
                    "There is no object '" + object + "'." + Spelling.suggestion(object, sources.keySet()));
        }
        return source;
    }

    @Override
    public long requestCount() {
        return http.requestCount();
    }

    @Override
    public void close() {
        http.close();
    }
}
