package io.hcmconnect.benchmarks.decode;

import io.hcmconnect.benchmarks.peers.Decoder;
import io.hcmconnect.engine.cache.DownloadCache;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.formats.connection.ConnectionFile;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.query.PreparedQuery;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.successfactors.auth.Credentials;
import io.hcmconnect.successfactors.cache.MetadataStore;
import io.hcmconnect.successfactors.odata.OData;
import io.hcmconnect.successfactors.odata.json.EntityLayout;
import io.hcmconnect.successfactors.odata.json.PageDecoder;
import io.hcmconnect.successfactors.odata.metadata.NavigationDepth;
import io.hcmconnect.successfactors.sfapi.Sfapi;
import io.hcmconnect.wire.http.Http;
import io.hcmconnect.wire.http.HttpSettings;
import io.hcmconnect.wire.soap.SoapReply;
import io.hcmconnect.wire.xml.Transcoder;
import io.hcmconnect.wire.xml.XmlReader;
import io.hcmconnect.workday.session.WorkdaySession;
import io.hcmconnect.workday.wws.WebServices;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The connectors' own decoders, as they make them from a tenant's metadata. */
final class ConnectorDecoders {
    private ConnectorDecoders() {}

    /** The connection is used only now, and lasts as long as the process. */
    static Decoder of(Path connection, String object) throws ReflectiveOperationException {
        ConnectionFile file = ConnectionFile.read(connection);
        Path cache = DownloadCache.userDirectory(file.connector());
        if (file.connector().equals("workday")) {
            return soap(
                    new WebServices(new WorkdaySession(file.context()), cache).source(object),
                    "Response_Data",
                    "Worker");
        }
        URI url = URI.create(file.context().settings().getOrDefault("url", ""));
        Http http = Http.open(Settings.of(HttpSettings.ALL, ConnectionContext.of(Map.of())));
        Credentials user = Credentials.password("acme", "user", new Secret("unchecked"));
        Clock clock = file.context().clock();
        MetadataStore store = new MetadataStore(new DownloadCache(cache, Duration.ofDays(1), clock), "user");
        if (Sfapi.owns(object)) {
            return soap(new Sfapi(http, url, user, store, "en_US", clock, clock).source(object), "result", "sfobject");
        }
        OData odata = new OData(url, http, user, store, clock, ZoneOffset.UTC);
        EntityLayout layout = EntityLayout.of(odata.schema(NavigationDepth.NEAR).entity(object), Map.of());
        return (page, lines) -> PageDecoder.decode(page, layout, item -> write(item, lines));
    }

    /** Workers, through the transcoder and the last stage of a query with this select list. */
    static Decoder selecting(Path connection, String object, List<String> select) throws ReflectiveOperationException {
        ConnectionFile file = ConnectionFile.read(connection);
        WebServices services =
                new WebServices(new WorkdaySession(file.context()), DownloadCache.userDirectory(file.connector()));
        PreparedQuery query =
                new Pipeline(services::source).prepare(Query.of(object).withSelect(select));
        Transcoder transcoder = (Transcoder) field(field(field(query, "rows"), "scan"), "transcoder");
        Constructor<?> shaper = Class.forName(Pipeline.class.getPackageName() + ".RecordShaper")
                .getDeclaredConstructor(Results.class, query.getClass());
        shaper.setAccessible(true);
        return (page, lines) -> ((Results<?>)
                        shaper.newInstance(records(page, transcoder, "Response_Data", "Worker"), query))
                .forEachRemaining(item -> write((ReadItem) item, lines));
    }

    private static Decoder soap(Source source, String holder, String record) throws ReflectiveOperationException {
        Transcoder transcoder = (Transcoder) field(source, "transcoder");
        return (page, lines) -> records(page, transcoder, holder, record).forEachRemaining(item -> write(item, lines));
    }

    /** The connector's very own, with its dialect, keys and captured values. A copy made here could drift from it. */
    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }

    private static Results<ReadItem> records(InputStream page, Transcoder transcoder, String holder, String record) {
        XmlReader xml = SoapReply.read(page).body();
        xml.nextChild(holder);
        return new AbstractResults<>() {
            @Override
            protected @Nullable ReadItem pull() {
                return xml.nextChild(record) ? transcoder.read(xml).item() : null;
            }

            @Override
            protected void release() {
                xml.finish();
            }
        };
    }

    private static void write(ReadItem item, OutputStream lines) {
        if (!(item instanceof Document document) || document.key().isEmpty()) {
            throw new IllegalStateException("Not a record with a key: " + item);
        }
        try {
            document.json().writeTo(lines);
            lines.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
