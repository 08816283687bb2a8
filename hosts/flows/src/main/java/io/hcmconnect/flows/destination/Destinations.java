package io.hcmconnect.flows.destination;

import io.hcmconnect.delivery.TargetComparison;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.flows.calc.Calculator;
import io.hcmconnect.flows.calc.Declarations;
import io.hcmconnect.flows.calc.Expression;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.calc.Template;
import io.hcmconnect.flows.definition.ChangeRoute;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.MapSpec;
import io.hcmconnect.flows.definition.Steps;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.flows.definition.TargetSpec.Per;
import io.hcmconnect.flows.endpoint.FileSink;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.HttpEndpoint;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.flows.endpoint.SentFiles;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.write.ExecuteOperation;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WritePlan;
import io.hcmconnect.spi.write.WriteRequest;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Checks a target against the rows that it will get, and makes its destination. Nothing is sent. */
public record Destinations(
        FlowFile flow,
        boolean readsEverybody,
        RunResources runResources,
        Parameters parameters,
        Calculator calculator,
        FlowErrors errors) {
    /**
     * What a target will get.
     *
     * @param objectShape the fields of all kinds of change that go to the same object, from which that can be created
     * @param maps every map that makes its rows
     * @param names what its path and headers may use for one record
     */
    record Input(Structure shape, Structure objectShape, List<MapSpec.Group> maps, Declarations names) {}

    Steps steps() {
        return flow.steps();
    }

    /** Empty if the flow has a mistake, which is added to {@link #errors}. */
    Optional<Destination> open(TargetSpec spec, Input input) {
        if (spec instanceof TargetSpec.Write write) {
            return errors.attempt(write.connection(), runResources::connection)
                    .flatMap(connection -> errors.attempt(write.object(), name -> write(connection, write, input)));
        } else if (spec instanceof TargetSpec.Execute call) {
            return errors.attempt(call.connection(), runResources::connection)
                    .flatMap(connection -> errors.attempt(call.operation(), name -> execute(connection, call, input)));
        } else if (spec instanceof TargetSpec.Rest rest) {
            return rest(rest, input).map(sender -> destination(sender, rest.per(), false));
        } else if (spec instanceof TargetSpec.Soap soap) {
            return soap(soap, input).map(sender -> destination(sender, soap.per(), false));
        }
        TargetSpec.File file = (TargetSpec.File) spec;
        return file(file, input).map(sender -> destination(sender, file.per(), file.evenIfEmpty()));
    }

    private Destination write(Connection connection, TargetSpec.Write spec, Input input) {
        WriteOperation writes = connection
                .writes()
                .orElseThrow(() ->
                        ConnectorException.invalid("this connector has no writes. Name an 'operation' to execute."));
        WriteRequest request = spec.request().withShape(input.objectShape()).withInOrder(flow.isSorted());
        Optional<ObjectType> toCreate = writes.objectToCreate(request);
        ObjectType type = toCreate.orElseGet(
                () -> connection.browser().describe(spec.object().text()));
        input.maps().forEach(map -> checkFields(map, type.name(), type.record()));
        if (input.maps().isEmpty()) {
            input.shape()
                    .fields()
                    .forEach(field ->
                            errors.attempt(spec.object(), any -> field(type.name(), type.record(), field.name())));
        }
        WritePlan plan = writes.plan(request, Collections.emptyIterator());
        boolean purges = plan.replacesGroups();
        if (purges && steps().rows().isEmpty()) {
            throw ConnectorException.invalid(
                    "a full purge erases whatever a request lacks. Read each group as one record, and give its members as 'rows'.");
        }
        return new WriteDestination(
                writes,
                request,
                toCreate.isPresent(),
                runResources.identity(spec.connection().text()).tenant() + "\n" + type.name(),
                purges ? type.writeGroup() : type.keys(),
                type.record().nearFields().stream()
                        .filter(field -> field.is(Field.Trait.GENERATED))
                        .map(Field::name)
                        .toList(),
                type.keys().stream()
                        .filter(key -> type.record()
                                .field(key)
                                .filter(field -> field.type() == Scalar.DATE || field.type() == Scalar.INSTANT)
                                .isPresent())
                        .toList(),
                purges,
                !plan.clearsAbsentFields(),
                writes.disables(request),
                spec.drift()
                        .orElse(plan.systemOfRecord() ? TargetComparison.Drift.IGNORE : TargetComparison.Drift.REPAIR),
                spec.comparesFirst());
    }

    private Destination execute(Connection connection, TargetSpec.Execute spec, Input input) {
        String operation = spec.operation().text();
        Optional<Structure> fields = connection.browser().describe(operation).input();
        ExecuteOperation executions = connection
                .executions()
                .filter(any -> fields.isPresent())
                .orElseThrow(() -> ConnectorException.invalid(operation + " cannot be executed."));
        input.maps().forEach(map -> checkFields(map, operation, fields.orElseThrow()));
        return new ExecuteDestination(
                executions,
                operation,
                runResources.identity(spec.connection().text()).tenant(),
                flow.isOrdered());
    }

    private void checkFields(MapSpec spec, String owner, Structure target) {
        if (spec instanceof MapSpec.RecordType type) {
            checkFields(type.map(), owner, target);
        } else if (spec instanceof MapSpec.Members list) {
            list.members().forEach(member -> checkFields(member, owner, target));
        } else if (spec instanceof MapSpec.Group group && !target.nearFields().isEmpty()) {
            group.fields()
                    .forEach((name, inner) -> errors.attempt(inner.place(), any -> field(owner, target, name))
                            .ifPresent(field -> {
                                if (field.type() instanceof Structure nested) {
                                    checkFields(inner, name, nested);
                                } else if (inner.group().isPresent()) {
                                    errors.add(inner.place(), "in " + owner + " this is a single value.");
                                }
                            }));
        }
    }

    private static Field field(String owner, Structure target, String name) {
        return new FieldPath(List.of(new FieldPath.Step(name, List.of())))
                .resolve(owner, target)
                .get(0);
    }

    Optional<RestSender> rest(TargetSpec.Rest spec, Input input) {
        Optional<HttpEndpoint> endpoint = errors.attempt(spec.endpoint(), runResources::service);
        Map<String, Template> headers = new LinkedHashMap<>();
        spec.headers().forEach((name, value) -> {
            if (!name.matches("(?i)(?!(host|authorization|content-length|transfer-encoding)$)[\\w-]+")) {
                errors.add(value, "a flow cannot set this header. Credentials belong in the endpoint's file.");
            }
            template(value, spec.per(), input, text -> {}).ifPresent(text -> headers.put(name, text));
        });
        Optional<Template> path = template(
                spec.path().orElse(new Located("", 0, "")),
                spec.per(),
                input,
                text -> endpoint.ifPresent(known -> known.address(text)));
        Optional<Expression> successWhen = spec.successWhen()
                .flatMap(place ->
                        errors.attempt(place, text -> calculator.condition(text, RestReply.names(parameters))));
        return endpoint.flatMap(known -> path.map(below -> new RestSender(
                known,
                runResources.endpointIdentity(spec.endpoint().text()),
                spec.method(),
                below,
                headers,
                successWhen,
                holdsSeveral(spec.per()),
                writesAndDeletesAtOnePath())));
    }

    private boolean writesAndDeletesAtOnePath() {
        return flow.target().orElse(null) instanceof TargetSpec.Rest main
                && steps().onDelete() instanceof ChangeRoute.Send route
                && route.target().orElse(null) instanceof TargetSpec.Rest deletes
                && main.endpoint().text().equals(deletes.endpoint().text())
                && main.path().map(Located::text).equals(deletes.path().map(Located::text));
    }

    private Optional<MessageSender> soap(TargetSpec.Soap spec, Input input) {
        Stream.of(spec.element(), spec.item()).forEach(name -> errors.attempt(name, SoapSender::xmlName));
        input.maps()
                .forEach(map -> map.fields()
                        .forEach((name, value) ->
                                errors.attempt(value.place(), any -> SoapSender.xmlName(name.replaceFirst("^@", "")))));
        return errors.attempt(spec.endpoint(), runResources::service)
                .map(endpoint -> new SoapSender(
                        endpoint,
                        runResources.endpointIdentity(spec.endpoint().text()),
                        spec,
                        holdsSeveral(spec.per())));
    }

    private Optional<MessageSender> file(TargetSpec.File spec, Input input) {
        Optional<FileStore> store = runResources.files(spec.sftp(), errors);
        Optional<Template> path =
                template(spec.path(), spec.per(), input, text -> store.ifPresent(known -> known.check(text)));
        if (spec.per() == Per.RECORD && path.filter(Template::isFixed).isPresent()) {
            errors.add(spec.path(), "each record needs a name of its own. Put {change.key} in it.");
        }
        Optional<FileLayout> layout = new FileLayoutBinder(spec, input, this).bind();
        // A file of changes that nobody has collected would be lost.
        boolean replaces = spec.overwrite() && (spec.per() == Per.RECORD || (flow.isFullExport() && readsEverybody));
        return store.flatMap(files -> path.flatMap(name -> layout.map(content -> new FileSender(
                files,
                sink(files, spec),
                spec.sftp()
                        .map(server -> runResources.endpointIdentity(server.text()))
                        .orElse(""),
                replaces,
                spec,
                name,
                content))));
    }

    /** Files are encrypted first, so that neither the kept copy nor a draft is ever plain text. */
    private FileSink sink(FileStore store, TargetSpec.File spec) {
        FileSink kept = spec.handover()
                .keep()
                .flatMap(time -> runResources
                        .sentFiles()
                        .map(sent -> sent.keeping(
                                store,
                                SentFiles.Origin.of(flow.name(), spec, runResources),
                                parameters::run,
                                parameters.clock().instant().plus(time))))
                .orElse(store);
        return runResources.pgpKeys(parameters.clock(), errors).sealing(spec.handover(), kept);
    }

    private Optional<Template> template(Located place, Per per, Input input, Consumer<String> check) {
        return errors.attempt(place, text -> {
            Template template = Template.compile(text, calculator, per == Per.RUN ? parameters.names() : input.names());
            check.accept(template.fillWith("x"));
            return template;
        });
    }

    private boolean holdsSeveral(Per per) {
        return per == Per.RUN || steps().rows().isPresent();
    }

    private Destination destination(MessageSender sender, Per per, boolean evenIfEmpty) {
        return per == Per.RUN ? sender.perRun(parameters.scope(), evenIfEmpty) : sender.perRecord(flow.isOrdered());
    }
}
