package io.hcmconnect.benchmarks.decode;

import io.hcmconnect.engine.connection.ConnectionFile;
import io.hcmconnect.engine.file.DownloadCache;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.successfactors.auth.Credentials;
import io.hcmconnect.successfactors.cache.MetadataStore;
import io.hcmconnect.successfactors.odata.OData;
import io.hcmconnect.successfactors.odata.metadata.Reach;
import io.hcmconnect.successfactors.sfapi.Sfapi;
import io.hcmconnect.wire.http.Http;
import io.hcmconnect.wire.http.HttpSettings;
import io.hcmconnect.workday.session.Session;
import io.hcmconnect.workday.wws.WebServices;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A connector's own read of a result that fills one page, on the calling thread. Nothing is left out: it writes the
 * request, takes the reply from the socket, decodes it, holds it until it is whole, and checks counts and keys.
 */
final class ConnectorRead {
    private final Scan scan;

    /** Its connection lasts as long as the process. */
    ConnectorRead(Path connection, String object, int pageSize) {
        ConnectionFile file = ConnectionFile.read(connection);
        Path cache = DownloadCache.userDirectory(file.connector());
        Source source = file.connector().equals("workday")
                ? new WebServices(new Session(file.context()), cache).source(object)
                : successFactors(file.context(), cache, object);
        scan = scanOf(source, Query.of(object).withPageSize(pageSize));
    }

    /** The scan that the pipeline would run on a thread of its own. */
    private static Scan scanOf(Source source, Query query) {
        List<Read> checked = new ArrayList<>();
        Source watched = new Source() {
            @Override
            public ObjectType type() {
                return source.type();
            }

            @Override
            public Scan scan(Read read) {
                checked.add(read);
                return source.scan(read);
            }
        };
        new Pipeline(object -> watched).plan(query);
        return source.scan(checked.get(0));
    }

    private static Source successFactors(ConnectionContext context, Path cache, String object) {
        URI url = URI.create(context.settings().getOrDefault("url", ""));
        Http http = Http.open(Settings.of(HttpSettings.ALL, ConnectionContext.of(Map.of())));
        Credentials user = Credentials.password("acme", "user", new Secret("unchecked"));
        Clock clock = context.clock();
        MetadataStore store = new MetadataStore(new DownloadCache(cache, Duration.ofDays(1), clock), "user");
        return Sfapi.owns(object)
                ? new Sfapi(http, url, user, store, "en_US", clock).source(object)
                : new OData(url, http, user, store, clock, ZoneOffset.UTC).source(object, Reach.NEAR);
    }

    void writeTo(OutputStream lines) {
        scan.read(Filter.all(), new Lines(lines));
    }

    private record Lines(OutputStream out) implements Sink {
        @Override
        public void add(ReadItem item) {
            if (!(item instanceof Document document) || document.key().isEmpty()) {
                throw new IllegalStateException("Not a record with a key: " + item);
            }
            try {
                document.json().writeTo(out);
                out.write('\n');
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void expect(long records) {}

        @Override
        public void awaitRoom() {}
    }
}
