package io.hcmconnect.successfactors;

import io.hcmconnect.engine.employee.EmployeeOverrides;
import io.hcmconnect.engine.employee.EmployeeSource;
import io.hcmconnect.engine.employee.changes.EmployeeChanges;
import io.hcmconnect.engine.picklist.PickListCache;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.write.WritePipeline;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.Permissions;
import io.hcmconnect.spi.changes.ChangeOperation;
import io.hcmconnect.spi.event.EventDecoder;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.EmployeeIdTranslator;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.picklist.PickLists;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.successfactors.auth.Credentials;
import io.hcmconnect.successfactors.cache.MetadataStore;
import io.hcmconnect.successfactors.check.RolePermissions;
import io.hcmconnect.successfactors.check.SuccessFactorsCheck;
import io.hcmconnect.successfactors.employee.PersonHistory;
import io.hcmconnect.successfactors.employee.SuccessFactorsEmployments;
import io.hcmconnect.successfactors.event.IntelligentServices;
import io.hcmconnect.successfactors.ids.IdTranslator;
import io.hcmconnect.successfactors.ids.UnknownIds;
import io.hcmconnect.successfactors.odata.OData;
import io.hcmconnect.successfactors.odata.metadata.NavigationDepth;
import io.hcmconnect.successfactors.sfapi.Sfapi;
import io.hcmconnect.successfactors.write.ODataTargets;
import io.hcmconnect.wire.http.Http;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One tenant: its APIs share the sockets, the credentials and the pick lists. */
final class SuccessFactorsConnection implements Connection, Browser {
    private final URI server;
    private final Http http;
    private final OData odata;
    private final Sfapi sfapi;
    private final EmployeeOverrides overrides;
    private final PickListCache pickLists;
    private final QueryOperation queries;
    private final UnknownIds namingUnknownIds;
    private final WriteOperation writes;
    private final EventDecoder events;
    private final ChangeOperation changes;

    SuccessFactorsConnection(Settings settings, Http http, Clock clock) {
        this.http = http;
        server = SuccessFactorsSettings.server(settings);
        overrides = EmployeeOverrides.of(settings);
        Credentials credentials = SuccessFactorsSettings.credentials(settings, http, clock);
        MetadataStore store = SuccessFactorsSettings.metadata(settings, clock);
        odata = new OData(server, http, credentials, store, clock, SuccessFactorsSettings.zone(settings, clock));
        sfapi = new Sfapi(
                http, server, credentials, store, SuccessFactorsSettings.locale(settings), clock, odata.service()::now);
        pickLists = new PickListCache(odata::pickList, SuccessFactorsSettings.locale(settings), clock);
        queries = new WideningQueries(pipeline(NavigationDepth.NEAR), pipeline(NavigationDepth.WHOLE_TENANT));
        // A write looks up what its rows hold, and must not stop at a value that is in no pick list.
        QueryOperation lookUps = new WideningQueries(
                new Pipeline(object -> source(object, NavigationDepth.NEAR)),
                new Pipeline(object -> source(object, NavigationDepth.WHOLE_TENANT)));
        writes = new WritePipeline(new ODataTargets(odata, lookUps), pickLists).comparingWith(lookUps);
        events = new IntelligentServices(clock);
        namingUnknownIds = new UnknownIds(queries, this::nearType);
        ChangeOperation raw = new SuccessFactorsChanges(odata, sfapi, queries, namingUnknownIds, pickLists, clock);
        changes = new EmployeeChanges(raw, this, queries, PersonHistory.opener(odata, queries, raw, overrides), clock);
    }

    private Pipeline pipeline(NavigationDepth depth) {
        return new Pipeline(object -> source(object, depth), pickLists);
    }

    private ObjectType nearType(String object) {
        return source(object, NavigationDepth.NEAR).type();
    }

    private Source source(String object, NavigationDepth depth) {
        if (object.equals(EmployeeSource.NAME)) {
            return employees();
        }
        return Sfapi.owns(object) ? sfapi.source(object) : odata.source(object, depth);
    }

    private EmployeeSource employees() {
        return new EmployeeSource(new SuccessFactorsEmployments(odata, overrides), overrides);
    }

    @Override
    public List<ObjectSummary> objects() {
        return Stream.of(List.of(EmployeeSource.SUMMARY), odata.objects(), sfapi.objectsIfAllowed(odata::signIn))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public ObjectType describe(String object) {
        return source(object, NavigationDepth.ON_DEMAND).type();
    }

    @Override
    public Browser browser() {
        return this;
    }

    @Override
    public QueryOperation queries() {
        return namingUnknownIds;
    }

    @Override
    public Optional<WriteOperation> writes() {
        return Optional.of(writes);
    }

    @Override
    public Optional<EventDecoder> events() {
        return Optional.of(events);
    }

    @Override
    public Optional<EmployeeIdTranslator> employeeIds() {
        return Optional.of(new IdTranslator(queries, this::nearType));
    }

    @Override
    public Optional<ChangeOperation> changes() {
        return Optional.of(changes);
    }

    @Override
    public Optional<PickLists> pickLists() {
        return Optional.of(pickLists);
    }

    @Override
    public Optional<Permissions> permissions() {
        return Optional.of(new RolePermissions());
    }

    @Override
    public Optional<ConnectionCheck> check() {
        return Optional.of(
                new SuccessFactorsCheck(server, odata, sfapi, pipeline(NavigationDepth.NEAR), this::employees));
    }

    @Override
    public Optional<Instant> serverTime(String object) {
        String entity = object.equals(EmployeeSource.NAME) ? "PerPerson" : OData.entityName(object);
        return Sfapi.owns(object)
                ? Optional.empty()
                : Optional.of(
                        odata.serverTime(odata.schema(NavigationDepth.NEAR).entity(entity)));
    }

    @Override
    public long requestCount() {
        return http.requestCount();
    }

    @Override
    public void close() {
        try (http) {
            sfapi.close();
        }
    }
}
