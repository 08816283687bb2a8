package io.hcmconnect.successfactors.odata.http;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.successfactors.auth.Credentials;
import io.hcmconnect.wire.http.Cookies;
import io.hcmconnect.wire.http.Http;
import io.hcmconnect.wire.http.Origin;
import io.hcmconnect.wire.http.ReplyHandler;
import io.hcmconnect.wire.http.Request;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Sends requests in one session, which spares the server a login for each and is where snapshots live. */
public final class ODataService {
    private static final String CSRF = "X-CSRF-Token";
    private static final int MAX_NEW_SESSIONS = 2;

    private static final class Session {
        final Cookies cookies = new Cookies();
        volatile @Nullable String csrfToken;
        volatile boolean answered;
    }

    /** The cookie and the CSRF token that were sent no longer belong together. */
    private static final class StaleSession extends ConnectorException {
        StaleSession(ConnectorException refusal) {
            super(refusal.kind(), String.valueOf(refusal.getMessage()), refusal);
        }
    }

    private final URI root;
    private final Http http;
    private final Credentials credentials;
    private final Clock clock;
    private final ReentrantLock opening = new ReentrantLock();
    private final AtomicReference<Session> session = new AtomicReference<>(new Session());

    private volatile Duration serverAhead = Duration.ZERO;

    public ODataService(URI server, Http http, Credentials credentials, Clock clock) {
        this.clock = clock;
        this.root = URI.create(server + "/odata/v2/");
        this.http = http;
        this.credentials = credentials;
    }

    /** @param relative encoded already */
    public URI address(String relative) {
        return URI.create(root + relative);
    }

    /** A {@code __next} link as an address. The credentials go with the request, so it must be the connection's host. */
    public URI follow(String link) {
        URI next;
        try {
            next = root.resolve(new URI(QueryString.compact(link)));
        } catch (URISyntaxException e) {
            throw new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE,
                    "The service's link to the next page is not a valid URL: " + e.getReason() + ".");
        }
        if (!Origin.same(root, next)) {
            throw new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE,
                    "The link to the next page leads to %s, not to %s, and is not followed. If that is the tenant's API server, put it in url."
                            .formatted(Origin.of(next), Origin.of(root)));
        }
        return next;
    }

    /** The time by the server's clock, going by the latest reply. It sends nothing. */
    public Instant now() {
        return clock.instant().plus(serverAhead);
    }

    /** How far the latest reply's time was ahead of this machine's. */
    public Duration clockLead() {
        return serverAhead;
    }

    public int concurrency() {
        return http.concurrency();
    }

    /** @param handler gets any reply that holds no OData error and no refusal of the credentials */
    public <T> T get(URI address, ReplyHandler<T> handler) {
        return call(Request.get(address), handler);
    }

    /** As {@link #get}, for any request. */
    public <T> T call(Request request, ReplyHandler<T> handler) {
        for (int renewed = 0; ; renewed++) {
            Session current = Objects.requireNonNull(session.get());
            try {
                return current.answered ? send(request, current, handler) : sendFirst(request, current, handler);
            } catch (StaleSession e) {
                if (renewed == MAX_NEW_SESSIONS) {
                    throw e;
                }
                session.compareAndSet(current, new Session());
            }
        }
    }

    /** Alone: concurrent first requests would each open a session, and each spend an attempt on a wrong password. */
    private <T> T sendFirst(Request request, Session current, ReplyHandler<T> handler) {
        try {
            opening.lockInterruptibly();
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
        try {
            if (!current.answered) {
                return send(request, current, handler);
            }
        } finally {
            opening.unlock();
        }
        return send(request, current, handler);
    }

    private <T> T send(Request request, Session current, ReplyHandler<T> handler) {
        return credentials.call(authorize -> {
            String token = current.csrfToken;
            Request signed = authorize
                    .apply(token == null ? request : request.header(CSRF, token))
                    .cookies(current.cookies);
            return http.call(signed, reply -> {
                Optional<Duration> ahead = reply.date().map(sent -> Duration.between(clock.instant(), sent));
                boolean inSession = current.answered;
                reply.header(CSRF)
                        .filter(value -> !value.equalsIgnoreCase("required"))
                        .ifPresent(value -> current.csrfToken = value);
                current.answered = inSession || reply.isSuccess() || current.csrfToken != null;
                Optional<ConnectorException> error = reply.isSuccess() ? Optional.empty() : ODataErrors.read(reply);
                if (error.isPresent()) {
                    throw error.get();
                }
                if (inSession && reply.status() == 403) {
                    throw new StaleSession(reply.failure());
                }
                T result = handler.handle(reply);
                // Only now is it known to be the service's, and not a gateway's with another clock.
                ahead.ifPresent(known -> serverAhead = known);
                return result;
            });
        });
    }
}
