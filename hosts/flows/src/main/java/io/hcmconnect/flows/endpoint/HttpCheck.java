package io.hcmconnect.flows.endpoint;

import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.wire.http.Checklist;
import io.hcmconnect.wire.http.Checklist.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reaches a REST or SOAP service or a webhook with HEAD requests, which deliver nothing. Many answer those alike whoever
 * asks, so credentials pass only if the same request is refused without them.
 */
final class HttpCheck implements ConnectionCheck {
    static final String ADDRESS = "address";

    private static final Set<Integer> REFUSALS = Set.of(401, 403);
    private static final Set<Integer> GATEWAY_FAILURES = Set.of(502, 503, 504);

    private final ConnectionContext context;
    private int status;

    HttpCheck(ConnectionContext context) {
        this.context = context;
    }

    @Override
    public List<Finding> run() {
        try (HttpEndpoint endpoint = new HttpEndpoint(context)) {
            List<Finding> findings = new ArrayList<>(new Checklist(endpoint.address(""))
                    .step(ADDRESS, () -> reach(endpoint))
                    .assumption(Checklist.CREDENTIALS, () -> credentials(endpoint))
                    .findings());
            endpoint.serverCertificate()
                    .ifPresent(shown -> findings.add(CertificateExpiry.of("certificate", shown, context.clock())));
            findings.addAll(CertificateExpiry.inFiles(context));
            return findings;
        }
    }

    private String reach(HttpEndpoint endpoint) {
        status = endpoint.head(true);
        if (status == 401) {
            throw new ConnectorException(
                    ConnectorException.Kind.AUTHENTICATION,
                    sendsCredentials(endpoint)
                            ? "The service refused the credentials (HTTP 401)."
                            : "The service asks for credentials (HTTP 401). Set 'auth.type'.");
        } else if (GATEWAY_FAILURES.contains(status) || status == 407) {
            throw new ConnectorException(
                    ConnectorException.Kind.UNAVAILABLE,
                    "The service is down, or a proxy is in the way (HTTP " + status + ").");
        }
        return "A HEAD request got HTTP " + status + "."
                + (status / 100 == 3 ? " A flow follows no redirect, so check 'url'." : "")
                + (status == 404 ? " That is usual if flows add a path; if not, check 'url'." : "");
    }

    private Verdict credentials(HttpEndpoint endpoint) {
        if (status == 403) {
            return new Verdict(
                    Status.WARNING, "The service forbids this address (HTTP 403). Those below it may still work.");
        } else if (endpoint.authType().equals("oauth")) {
            return new Verdict(Status.PASSED, "The client got a token.");
        } else if (!sendsCredentials(endpoint)) {
            return Verdict.untestable(
                    endpoint.authType().equals("none") ? "There are none." : "They travel only inside a message.");
        }
        return REFUSALS.contains(endpoint.head(false))
                ? new Verdict(Status.PASSED, "They are accepted.")
                : Verdict.untestable("The service answers this request without them too.");
    }

    private static boolean sendsCredentials(HttpEndpoint endpoint) {
        return !Set.of("none", "ws-security").contains(endpoint.authType());
    }
}
