package io.hcmconnect.flows.destination;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.HttpEndpoint;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.wire.http.Request;
import io.hcmconnect.wire.soap.SoapElement;
import io.hcmconnect.wire.soap.SoapFault;
import io.hcmconnect.wire.soap.SoapReply;
import io.hcmconnect.wire.soap.SoapRequest;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;

/**
 * A SOAP 1.1 call whose body element holds the rows' fields as elements. A field {@code @name} is an attribute, and
 * {@code value} beside attributes is the text.
 *
 * @param wrapsRows whether each row has an element of its own
 */
record SoapSender(HttpEndpoint endpoint, String identity, TargetSpec.Soap spec, boolean wrapsRows)
        implements MessageSender {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.-]*");

    /** @throws ConnectorException of kind {@code INVALID} */
    static String xmlName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw ConnectorException.invalid("'" + name + "' cannot be a name in XML.");
        }
        return name;
    }

    @Override
    public TargetAddress address(Supplier<Scope> scope) {
        return TargetAddress.of(String.join(
                "\n",
                spec.action(),
                spec.namespace().text(),
                spec.element().text(),
                spec.item().text()));
    }

    @Override
    public void checkRows(List<Json> rows) {
        envelope(rows);
    }

    @Override
    public int concurrency() {
        return endpoint.concurrency();
    }

    @Override
    public Plan plan(List<Json> rows, Scope scope) {
        return new Plan(
                List.of(new Plan.Request(
                        "POST " + endpoint.shownAddress(""), envelope(rows).pretty())),
                List.of());
    }

    @Override
    public FileStore.Draft prepare(Iterator<Json> rows, Scope scope) {
        Request request = envelope(BodyEncoder.bounded(rows))
                .post(endpoint.address(""))
                .header("SOAPAction", '"' + spec.action() + '"');
        return () -> endpoint.call(request, reply -> {
            if (reply.status() != 202 && reply.status() != 204) {
                SoapReply.read(reply).fault().ifPresent(fault -> {
                    throw failure(fault);
                });
            }
            return true;
        });
    }

    /** A sender's fault is about the record, unless it is about signing in. */
    private static ConnectorException failure(SoapFault fault) {
        String message = "The service answered with the fault %s: %s".formatted(fault.code(), fault.reason());
        if (fault.code().matches("(?i)(Client|Sender)(?!.*(auth|secur)).*")) {
            return BodyEncoder.refusal(message);
        }
        return fault.code().matches("(?i)(Server|Receiver)(?!.*(auth|secur)).*")
                ? new OutcomeUnknownException(message)
                : new ConnectorException(ConnectorException.Kind.REFUSED, message);
    }

    private SoapRequest envelope(List<Json> rows) {
        SoapRequest request = endpoint.soapRequest();
        SoapElement body =
                request.body(new QName(spec.namespace().text(), spec.element().text(), "m"));
        return BodyEncoder.blamingTheRecord(() -> {
            rows.forEach(row -> fill(wrapsRows ? body.child(spec.item().text()) : body, JsonTrees.read(row)));
            return request;
        });
    }

    private static void fill(SoapElement element, JsonNode value) {
        if (value.isNull()) {
            element.nil();
        } else if (value.isValueNode()) {
            element.text(JsonTrees.text(value));
        } else if (value.isArray()) {
            throw BodyEncoder.refusal("XML cannot hold a list directly within a list.");
        }
        boolean attributes =
                value.propertyStream().anyMatch(field -> field.getKey().startsWith("@"));
        value.forEachEntry((name, inner) -> {
            if (name.startsWith("@")) {
                if (!inner.isNull()) {
                    element.attribute(xmlName(name.substring(1)), JsonTrees.text(inner));
                }
            } else if (attributes && name.equals("value")) {
                fill(element, inner);
            } else {
                FieldPath.members(inner).forEach(member -> fill(element.child(xmlName(name)), member));
            }
        });
    }
}
