package io.hcmconnect.workday.wws;

import io.hcmconnect.engine.employee.EmployeeSource;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.ObjectType.Use;
import io.hcmconnect.workday.schema.SchemaCache;
import io.hcmconnect.workday.schema.ServiceSchema;
import io.hcmconnect.workday.schema.WsdlOperation;
import io.hcmconnect.workday.session.WorkdaySession;
import io.hcmconnect.workday.session.WorkdaySettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds operations by name, in the tenant's own WSDLs. */
public final class WebServices {
    static final String HUMAN_RESOURCES = "Human_Resources";
    private static final Pattern SERVICE = Pattern.compile("\\w[\\w-]*");

    private final WorkdaySession session;
    private final SchemaCache schemas;
    private final Map<String, GetSource> sources = new ConcurrentHashMap<>();

    public WebServices(WorkdaySession session, Path cacheDirectory) {
        this.session = session;
        schemas = new SchemaCache(
                cacheDirectory, session.settings().duration(WorkdaySettings.SCHEMA_LIFETIME), session.clock());
    }

    /** The operations of the services that the settings name. */
    public List<ObjectSummary> objects() {
        List<ObjectSummary> objects = new ArrayList<>();
        for (String service : session.settings().list(WorkdaySettings.SERVICES)) {
            Optional<ServiceSchema> schema = session.settings().isGiven(WorkdaySettings.SERVICES)
                    ? Optional.of(schema(service))
                    : new ValidationErrors().attempt(() -> schema(service));
            schema.ifPresent(found -> found.operations().values().stream()
                    .map(operation -> new ObjectSummary(
                            new ServiceOperation(session, service, found, operation).name(),
                            service,
                            operation.summary(),
                            operation.reads() ? Set.of(Use.QUERY, Use.CHANGES, Use.EXECUTE) : Set.of(Use.EXECUTE)))
                    .forEach(objects::add));
        }
        return objects;
    }

    public ObjectType describe(String name) {
        ServiceOperation call = call(name);
        return call.operation().reads() ? source(call).type() : call.type();
    }

    /** @throws ConnectorException of kind {@code INVALID} if there is no such operation, or it does not read */
    public GetSource source(String name) {
        ServiceOperation call = call(name);
        if (!call.operation().reads()) {
            throw ConnectorException.invalid(
                    "%s may change data, so it cannot be queried. Execute it instead.".formatted(call.name()));
        }
        return source(call);
    }

    private GetSource source(ServiceOperation call) {
        return sources.compute(
                call.name(), (name, known) -> known != null && known.call().equals(call) ? known : new GetSource(call));
    }

    ServiceOperation call(String name) {
        int slash = name.indexOf('/');
        String service = slash < 0 ? HUMAN_RESOURCES : name.substring(0, slash);
        String wanted = name.substring(slash + 1);
        ServiceSchema schema = schema(service);
        WsdlOperation operation = schema.operations().get(wanted);
        if (operation == null) {
            throw ConnectorException.invalid("%s has no operation '%s'.%s%s"
                    .formatted(
                            service,
                            wanted,
                            Spelling.suggestion(
                                    wanted,
                                    Stream.concat(Stream.of(EmployeeSource.NAME), schema.operations().keySet().stream())
                                            .toList()),
                            slash < 0 ? " Name an operation of another service as in Staffing/Get_Positions." : ""));
        }
        return new ServiceOperation(session, service, schema, operation);
    }

    private ServiceSchema schema(String service) {
        if (!SERVICE.matcher(service).matches()) {
            throw ConnectorException.invalid(("'%s' is not the name of a service. An object is OPERATION,"
                            + " SERVICE/OPERATION, report:OWNER/NAME or wql:DATA_SOURCE.")
                    .formatted(service));
        }
        try {
            return schemas.get(session.address().service(service), () -> session.wsdl(service));
        } catch (ConnectorException e) {
            if (e.kind() != Kind.VERSION) {
                throw e;
            }
            // Every tenant has Human_Resources, so there the fault is in the settings and not in the name.
            String message = "The tenant '%s' offers no service %s in version %s.%s (%s)"
                    .formatted(
                            session.address().tenant(),
                            service,
                            session.address().version(),
                            advice(service),
                            e.getMessage());
            throw new ConnectorException(
                    service.equals(HUMAN_RESOURCES) ? Kind.VERSION : Kind.INVALID,
                    message,
                    e.vendorCode().orElse(null),
                    false,
                    e);
        }
    }

    private String advice(String service) {
        List<String> known = session.settings().list(WorkdaySettings.SERVICES);
        return known.contains(service) ? " Check the url, tenant and version." : Spelling.suggestion(service, known);
    }
}
