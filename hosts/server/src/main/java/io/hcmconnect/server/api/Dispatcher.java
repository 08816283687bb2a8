package io.hcmconnect.server.api;

import io.hcmconnect.server.access.Authenticator;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.access.User;
import io.hcmconnect.server.http.HttpCall;
import io.hcmconnect.server.http.HttpFailure;
import io.hcmconnect.server.refusal.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Guards every request, finds its route or page, and turns a failure into an answer. */
public final class Dispatcher extends Handler.Abstract {
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
                    + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final List<ApiRoute> routes;
    private final Authenticator authenticator;
    private final Auditor auditor;
    private final boolean behindProxy;

    public Dispatcher(Api api, boolean behindProxy) {
        this.routes = api.routes();
        this.authenticator = api.authenticator();
        this.auditor = new Auditor(api.audit(), api.runner());
        this.behindProxy = behindProxy;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        // A long run is not an idle connection. A read or write that stalls still times out.
        request.addIdleTimeoutListener(timeout -> false);
        HttpCall call = new HttpCall(request, response, behindProxy);
        HEADERS.forEach(call::setHeader);
        try {
            serveOrRefuse(call);
            callback.succeeded();
        } catch (RuntimeException e) {
            // This cuts the connection, so that half an answer cannot pass for a whole one.
            callback.failed(e);
        }
        return true;
    }

    private void serveOrRefuse(HttpCall call) {
        try {
            serve(call);
        } catch (RuntimeException e) {
            if (call.isAnswering()) {
                throw e;
            }
            int status = ErrorResponses.status(e);
            if (status == 401
                    && call.header(Authenticator.SCRIPT_HEADER).isEmpty()
                    && (call.path().startsWith("/api/") || call.path().equals("/metrics"))) {
                call.setHeader("WWW-Authenticate", "Basic realm=\"hcm\", charset=\"UTF-8\"");
            }
            ErrorResponses.logIfUnexpected(e);
            call.answer(status, ErrorResponses.body(e));
        }
    }

    private void serve(HttpCall call) {
        List<ApiRoute> fitting = routes.stream()
                .filter(route -> route.match(call.path()).isPresent())
                .toList();
        if (call.path().startsWith("/api/")) {
            Authenticator.refuseOtherSites(call);
        } else if (fitting.isEmpty()) {
            ConsolePages.serve(call, authenticator);
            return;
        }
        for (ApiRoute route : fitting) {
            if (route.method().equals(call.method())) {
                Optional<User> user = route.role().map(role -> authenticator.admit(call, role));
                auditor.serve(
                        route, new ApiRoute.Asked(call, route.match(call.path()).orElseThrow(), user));
                return;
            }
        }
        authenticator.admit(call, Role.SENDER);
        if (fitting.isEmpty()) {
            throw RefusedException.notFound("path", call.path());
        }
        String allowed = fitting.stream().map(ApiRoute::method).collect(Collectors.joining(", "));
        call.setHeader("Allow", allowed);
        throw new HttpFailure(405, "This path takes " + allowed + ".");
    }
}
