package io.hcmconnect.workday.wws;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.wire.http.RetryPolicy;
import io.hcmconnect.wire.soap.SoapReply;
import io.hcmconnect.wire.xml.XmlReader;
import io.hcmconnect.workday.schema.RequestWriter;
import io.hcmconnect.workday.schema.ServiceSchema;
import io.hcmconnect.workday.schema.WsdlOperation;
import io.hcmconnect.workday.schema.XmlElement;
import io.hcmconnect.workday.schema.XmlType;
import io.hcmconnect.workday.session.SoapCall;
import io.hcmconnect.workday.session.WorkdaySession;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** One operation of one service. */
record ServiceOperation(WorkdaySession session, String service, ServiceSchema schema, WsdlOperation operation) {
    static final String HEADER = "Workday_Common_Header";

    /** As users name it. */
    String name() {
        return service.equals(WebServices.HUMAN_RESOURCES) ? operation.name() : service + "/" + operation.name();
    }

    XmlType input() {
        return schema.input(operation);
    }

    XmlType output() {
        return schema.output(operation);
    }

    /** The whole reply as one record. */
    Structure replyShape() {
        return Structure.lazy(
                output().name(),
                () -> output().structure().fields().stream()
                        .filter(field -> !isProtocol(field.name()))
                        .toList());
    }

    /** The whole reply, less its version and its echo of the request. */
    ObjectNode withoutProtocol(Json reply) {
        ObjectNode fields = (ObjectNode) JsonTrees.read(reply);
        fields.properties().removeIf(field -> isProtocol(field.getKey()));
        return fields;
    }

    private boolean isProtocol(String name) {
        return name.equals(GetRequest.VERSION) || (operation.reads() && GetReply.isEcho(name));
    }

    /** The operation, described as an object that can be executed. */
    ObjectType type() {
        return ObjectType.builder(name(), replyShape())
                .label(operation.summary())
                .uses(Set.of(ObjectType.Use.EXECUTE))
                .input(input().structure())
                .build();
    }

    /** @throws ConnectorException of kind {@code INVALID} if the JSON does not fit the schema */
    XmlElement body(JsonNode json) {
        return RequestWriter.write(operation.input(), input(), versioned(json));
    }

    /** Why the JSON does not fit the schema. */
    List<String> mistakes(JsonNode json) {
        return RequestWriter.mistakes(operation.input(), input(), versioned(json));
    }

    private JsonNode versioned(JsonNode json) {
        return json instanceof ObjectNode fields && input().has(GetRequest.VERSION)
                ? JsonTrees.object()
                        .<ObjectNode>setAll(fields)
                        .put(GetRequest.VERSION, session.address().version())
                : json;
    }

    Plan.Request plan(JsonNode json, boolean descriptors) {
        return session.plan(message(json, descriptors, RetryPolicy.IF_NOT_SENT));
    }

    <T> T send(JsonNode json, boolean descriptors, RetryPolicy retryPolicy, Function<SoapReply, T> reader) {
        return session.send(message(json, descriptors, retryPolicy), reader);
    }

    /** The reader on the reply's root, which must be this operation's. */
    XmlReader checked(XmlReader xml) {
        if (!operation.output().orElse(xml.name()).equals(xml.name())) {
            throw new ConnectorException(
                    Kind.INCOMPLETE, "Workday answered %s with <%s>.".formatted(name(), xml.name()));
        }
        return xml;
    }

    private SoapCall message(JsonNode json, boolean descriptors, RetryPolicy retryPolicy) {
        String flag = GetSource.DESCRIPTORS.name();
        Optional<XmlElement> header = schema.element(HEADER)
                .filter(type -> descriptors && type.has(flag))
                .map(type ->
                        RequestWriter.write(HEADER, type, JsonTrees.object().put(flag, true)));
        return new SoapCall(name(), service, header, body(json), retryPolicy);
    }
}
