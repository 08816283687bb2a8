package io.hcmconnect.successfactors.sfapi;

import com.github.benmanes.caffeine.cache.Cache;
import io.hcmconnect.engine.cache.MemoryCache;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType.Use;
import io.hcmconnect.successfactors.auth.Credentials;
import io.hcmconnect.successfactors.cache.MetadataStore;
import io.hcmconnect.successfactors.sfapi.compound.CompoundEmployeeSource;
import io.hcmconnect.successfactors.sfapi.metadata.CachedEntity;
import io.hcmconnect.successfactors.sfapi.metadata.DescribeEx;
import io.hcmconnect.successfactors.sfapi.metadata.SfapiEntity;
import io.hcmconnect.successfactors.sfapi.query.SfapiEntitySource;
import io.hcmconnect.successfactors.sfapi.report.AdHocReportSource;
import io.hcmconnect.successfactors.sfapi.report.ReportJobs;
import io.hcmconnect.successfactors.sfapi.session.ServiceError;
import io.hcmconnect.successfactors.sfapi.session.SfapiRequest;
import io.hcmconnect.successfactors.sfapi.session.SfapiSession;
import io.hcmconnect.wire.http.Http;
import io.hcmconnect.wire.xml.XmlReader;
import java.net.URI;
import java.time.Clock;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One connection's SFAPI objects. It sends nothing until one of them is used. Thread-safe. */
public final class Sfapi implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Sfapi.class.getName());
    private static final Set<Kind> SHUT_OUT = Set.of(Kind.AUTHENTICATION, Kind.PERMISSION, Kind.VERSION, Kind.REFUSED);
    private static final String PREFIX = "sfapi:";
    private static final Pattern ENTITY_NAME = Pattern.compile("[\\p{L}\\p{N}_$]+");

    private static final int MAX_CACHED = 200;

    private final Credentials credentials;
    private final SfapiSession session;
    private final ReportJobs jobs;
    private final MetadataStore store;
    private final String locale;
    private final int concurrency;
    private final InstantSource serverTime;
    private final Cache<String, Source> sources;

    /**
     * @param locale of labels
     * @param serverTime the tenant's time as far as it is known, which sends nothing
     */
    public Sfapi(
            Http http,
            URI url,
            Credentials credentials,
            MetadataStore store,
            String locale,
            Clock clock,
            InstantSource serverTime) {
        this.store = store;
        this.credentials = credentials;
        this.session = new SfapiSession(http, url, credentials, clock);
        this.jobs = new ReportJobs(session);
        this.locale = locale;
        this.concurrency = http.concurrency();
        this.serverTime = serverTime;
        this.sources = MemoryCache.forAnHour(clock).maximumSize(MAX_CACHED).build();
    }

    /** Whether an object's name is {@code sfapi:X}, {@code CompoundEmployee}, {@code ADHOC_*} or {@code AdhocReport_*}. */
    public static boolean owns(String object) {
        return object.startsWith(PREFIX) || needsNoPrefix(object);
    }

    /**
     * None, with a warning in the log, for the many accounts that may use OData only.
     *
     * @param signInToOData tells bad credentials from a lack of access, for which SFAPI has the same code
     */
    public List<ObjectSummary> objectsIfAllowed(Runnable signInToOData) {
        try {
            return objects();
        } catch (ConnectorException e) {
            // A login that was granted and then lost says nothing of what the account may use.
            if (!SHUT_OUT.contains(e.kind())
                    || ServiceError.is(ServiceError.INVALID_SESSION, e)
                    || (e.kind() == Kind.AUTHENTICATION && !credentials.sufficeFor(signInToOData))) {
                throw e;
            }
            LOG.log(System.Logger.Level.WARNING, () -> "SFAPI's objects are not listed. " + e.getMessage());
            return List.of();
        }
    }

    public List<ObjectSummary> objects() {
        return session.call(SfapiRequest.list(), Sfapi::names).value().stream()
                .map(name -> new ObjectSummary(objectName(name), "SFAPI", "", Set.of(Use.QUERY, Use.CHANGES)))
                .toList();
    }

    /** @throws ConnectorException of kind {@code INVALID}, with the nearest known name, if there is no such object */
    public Source source(String object) {
        return sources.get(object.startsWith(PREFIX) ? object.substring(PREFIX.length()) : object, this::load);
    }

    /** Logs out. The HTTP client must still be open. */
    @Override
    public void close() {
        session.close();
    }

    private Source load(String name) {
        if (name.equalsIgnoreCase(CompoundEmployeeSource.NAME)) {
            // Only this one is kept. The others select by field, so an old description would silently leave a new one
            // out.
            SfapiEntity employee = CachedEntity.get(store, name, () -> describe(name));
            return new CompoundEmployeeSource(session, employee, locale, concurrency, serverTime);
        }
        SfapiEntity entity = describe(name);
        return AdHocReportSource.isReport(name)
                ? new AdHocReportSource(session, jobs, entity, locale)
                : new SfapiEntitySource(session, objectName(name), entity, locale, concurrency);
    }

    private SfapiEntity describe(String name) {
        if (!ENTITY_NAME.matcher(name).matches()) {
            throw ConnectorException.invalid("'" + name + "' is not the name of an SFAPI entity.");
        }
        try {
            return session.call(SfapiRequest.describeEx(name), xml -> DescribeEx.read(name, xml))
                    .value();
        } catch (ConnectorException e) {
            // The code for an unknown entity is not documented, so the list decides.
            throw e.kind() == Kind.REFUSED ? unknown(objectName(name)).orElse(e) : e;
        }
    }

    private Optional<ConnectorException> unknown(String object) {
        List<String> known = objects().stream().map(ObjectSummary::name).toList();
        return known.stream().anyMatch(object::equalsIgnoreCase)
                ? Optional.empty()
                : Optional.of(ConnectorException.invalid(
                        "SFAPI has no object '%s'.%s".formatted(object, Spelling.suggestion(object, known))));
    }

    private static List<String> names(XmlReader xml) {
        List<String> names = new ArrayList<>();
        while (xml.nextChild("name")) {
            names.add(xml.text().strip());
        }
        return names;
    }

    private static String objectName(String entity) {
        return needsNoPrefix(entity) ? entity : PREFIX + entity;
    }

    private static boolean needsNoPrefix(String entity) {
        return entity.equalsIgnoreCase(CompoundEmployeeSource.NAME) || AdHocReportSource.isReport(entity);
    }
}
