package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.flows.calc.Template;
import io.hcmconnect.flows.definition.TargetSpec.Method;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.HttpEndpoint;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.wire.http.Origin;
import io.hcmconnect.wire.http.Request;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * JSON over HTTP.
 *
 * @param array whether the body is an array even for one row
 */
record RestCarrier(HttpEndpoint endpoint, Method method, Template path, Map<String, Template> headers, boolean array)
        implements Carrier {
    /** The statuses that speak of the content. Any other says that the service is down or wrongly addressed. */
    private static final Set<Integer> REFUSALS = Set.of(400, 404, 409, 410, 412, 413, 422);

    private static final int QUOTED_BYTES = 300;

    @Override
    public void checkAddress(Scope scope) {
        request(scope);
    }

    @Override
    public Plan plan(List<Json> rows, Scope scope) {
        // The endpoint's own address may hold a secret.
        String line = method + " " + Origin.of(endpoint.address("")) + " /"
                + path.fill(scope, Request::encode).replaceFirst("^/+", "");
        return new Plan(List.of(new Plan.Request(line, new String(body(rows), StandardCharsets.UTF_8))), List.of());
    }

    @Override
    public FileStore.Draft prepare(Iterator<Json> rows, Scope scope) {
        byte[] body = body(Bodies.bounded(rows));
        Request request = body.length == 0 ? request(scope) : request(scope).body("application/json", body);
        return () -> endpoint.call(request, reply -> {
            boolean gone = reply.status() == 404 || reply.status() == 410;
            if ((reply.isSuccess() && !reply.isHtml()) || (gone && method == Method.DELETE && !reply.isHtml())) {
                return true;
            } else if (reply.status() == 500) {
                throw new OutcomeUnknownException("The service failed on it, with HTTP 500.");
            } else if (!REFUSALS.contains(reply.status()) || reply.isHtml() || (gone && path.isFixed())) {
                throw reply.failure();
            }
            String said = new String(reply.body().readNBytes(QUOTED_BYTES), StandardCharsets.UTF_8);
            throw Bodies.refusal(
                    ("The service refused it with HTTP " + reply.status() + ". " + said.replaceAll("[\\s\"]+", " "))
                            .strip());
        });
    }

    private Request request(Scope scope) {
        URI address = Bodies.blamingTheRecord(() -> endpoint.address(path.fill(scope, Request::encode)));
        Request request =
                Request.of(method.name(), address).safeToRepeat(method == Method.PUT || method == Method.DELETE);
        for (Map.Entry<String, Template> header : headers.entrySet()) {
            request = request.header(
                    header.getKey(), headerText(header.getValue().fill(scope, UnaryOperator.identity())));
        }
        return request;
    }

    private static String headerText(String value) {
        if (!value.matches("[ -~]*")) {
            throw Bodies.refusal("A header can hold only printable ASCII characters.");
        }
        return value;
    }

    private byte[] body(List<Json> rows) {
        if (!array || rows.isEmpty()) {
            return rows.isEmpty() ? new byte[0] : rows.get(0).bytes();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Bodies.writeArray(rows.iterator(), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
