package io.hcmconnect.flows.destination;

import com.google.common.base.CharMatcher;
import io.hcmconnect.flows.calc.Expression;
import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.flows.calc.Template;
import io.hcmconnect.flows.definition.ReferencedNames;
import io.hcmconnect.flows.definition.TargetSpec.Method;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.HttpEndpoint;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.wire.http.Reply;
import io.hcmconnect.wire.http.Request;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * JSON over HTTP.
 *
 * @param array whether the body is an array even for one row
 * @param sharesItsPath whether the flow writes records and deletes them at this one path
 */
record RestSender(
        HttpEndpoint endpoint,
        String service,
        Method method,
        Template path,
        Map<String, Template> headers,
        Optional<Expression> successWhen,
        boolean array,
        boolean sharesItsPath)
        implements MessageSender {

    /** The statuses that speak of the content. Any other says that the service is down or wrongly addressed. */
    private static final Set<Integer> REFUSALS = Set.of(400, 404, 409, 410, 412, 413, 422);

    private static final String CONTENT_TYPE = "Content-Type";

    /** A path without placeholders is only the rest of the service's address, so another one is another target. */
    @Override
    public String identity() {
        return path.isFixed() ? service + "\n" + path.fillWith("").replaceAll("^/+|/*([?].*)?$", "") : service;
    }

    @Override
    public TargetAddress address(Supplier<Scope> scope) {
        String below = CharMatcher.is('/').trimLeadingFrom(path.fillWithoutStamps(scope.get(), Request::encode));
        Stream<String> lines = headers.entrySet().stream()
                .map(header -> header.getKey().toLowerCase(Locale.ROOT) + ": "
                        + header.getValue().fillWithoutStamps(scope.get(), UnaryOperator.identity()))
                .sorted();

        return new TargetAddress(
                Stream.concat(Stream.of(method + " " + below), lines).collect(Collectors.joining("\n")),
                namesOneRecord() ? Map.of(below, path.locator(scope.get(), Request::encode)) : Map.of());
    }

    /** A POST usually adds to a collection, so many records may rightly have the same address. */
    private boolean namesOneRecord() {
        return !path.isFixed()
                && path.mentions().noneMatch(ReferencedNames::isStamp)
                && (method != Method.POST || sharesItsPath || path.endsWithIdentity());
    }

    @Override
    public String placeScheme() {
        return namesOneRecord() ? service + "\n" + path.fillWith("*").replaceFirst("^/+", "") : "";
    }

    /** A sender that deletes the record at a stored locator. Empty if the locator came from another path. */
    Optional<RestSender> deletingAt(String locator) {
        return path.at(locator)
                .map(old ->
                        new RestSender(endpoint, service, Method.DELETE, old, headers, Optional.empty(), false, true));
    }

    @Override
    public Stream<ReferencedNames> mentions() {
        return Stream.concat(Stream.of(path), headers.values().stream()).flatMap(Template::mentions);
    }

    @Override
    public int concurrency() {
        return endpoint.concurrency();
    }

    @Override
    public boolean merges() {
        return method == Method.PATCH || method == Method.POST;
    }

    @Override
    public void checkAddress(Scope scope) {
        request(scope, new byte[0]);
    }

    @Override
    public Plan plan(List<Json> rows, Scope scope) {
        String line = method + " " + endpoint.shownAddress(path.fill(scope, Request::encode));
        return new Plan(List.of(new Plan.Request(line, new String(body(rows), StandardCharsets.UTF_8))), List.of());
    }

    @Override
    public FileStore.Draft prepare(Iterator<Json> rows, Scope scope) {
        Request request = request(scope, body(BodyEncoder.bounded(rows)));
        return () -> endpoint.call(request, reply -> {
            requireSuccess(reply, scope);
            return true;
        });
    }

    private void requireSuccess(Reply reply, Scope scope) throws IOException {
        boolean gone = reply.status() == 404 || reply.status() == 410;
        if (reply.status() == 500) {
            throw new OutcomeUnknownException("The service failed on it, with HTTP 500.");
        } else if (reply.isHtml() || !(reply.isSuccess() || REFUSALS.contains(reply.status()))) {
            throw reply.failure();
        }
        RestReply said = RestReply.read(reply);
        if (successWhen.map(test -> test.holds(said.in(scope))).orElse(reply.isSuccess() && !said.saysThatItFailed())) {
            return;
        } else if (gone && path.isFixed()) {
            throw reply.failure();
        } else if (gone && method == Method.DELETE) {
            throw new NotFoundException(reply.status(), sharesItsPath);
        }
        throw BodyEncoder.refusal(
                ("The service refused it with HTTP " + reply.status() + ". " + said.explanation()).strip());
    }

    private Request request(Scope scope, byte[] body) {
        URI address = BodyEncoder.blamingTheRecord(() -> endpoint.address(path.fill(scope, Request::encode)));
        Request request =
                Request.of(method.name(), address).safeToRepeat(method == Method.PUT || method == Method.DELETE);
        String contentType = "application/json";
        for (Map.Entry<String, Template> header : headers.entrySet()) {
            String value = headerText(header.getValue().fill(scope, UnaryOperator.identity()));
            if (header.getKey().equalsIgnoreCase(CONTENT_TYPE)) {
                contentType = value;
            } else {
                request = request.header(header.getKey(), value);
            }
        }
        return body.length == 0 ? request : request.body(contentType, body);
    }

    private static String headerText(String value) {
        if (!CharMatcher.inRange(' ', '~').matchesAllOf(value)) {
            throw BodyEncoder.refusal("A header can hold only printable ASCII characters.");
        }
        return value;
    }

    private byte[] body(List<Json> rows) {
        if (!array || rows.isEmpty()) {
            return rows.isEmpty() ? new byte[0] : rows.get(0).bytes();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            BodyEncoder.writeArray(rows.iterator(), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
