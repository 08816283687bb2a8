package io.hcmconnect.server.api;

import io.hcmconnect.server.monitor.ServedRequest;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.RequestLog;
import org.eclipse.jetty.server.Response;

/** Reports each request by its route, since its own path and query can name a person, and are without number. */
public record RequestRecorder(List<ApiRoute> routes, Consumer<ServedRequest> listener) implements RequestLog {
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "DELETE");
    private static final String OTHER = "other";

    @Override
    public void log(Request request, Response response) {
        String path = Objects.requireNonNullElse(request.getHttpURI().getDecodedPath(), "");
        listener.accept(new ServedRequest(
                METHODS.contains(request.getMethod()) ? request.getMethod() : OTHER,
                routes.stream()
                        .filter(route -> route.match(path).isPresent())
                        .map(ApiRoute::path)
                        .findFirst()
                        .orElse(OTHER),
                response.getStatus(),
                Duration.ofNanos(System.nanoTime() - request.getBeginNanoTime()),
                Response.getContentBytesWritten(response)));
    }
}
