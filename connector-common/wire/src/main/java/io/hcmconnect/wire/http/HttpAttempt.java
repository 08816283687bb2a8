package io.hcmconnect.wire.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.hcmconnect.engine.paging.BackgroundThreads;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;

/** One attempt at a request. */
final class HttpAttempt {
    private final ConnectionPool connectionPool;
    private final Request request;
    private final Duration bodyTimeout;
    private boolean sent;
    private @Nullable Reply reply;

    HttpAttempt(ConnectionPool connectionPool, Request request, Duration bodyTimeout) {
        this.connectionPool = connectionPool;
        this.request = request;
        this.bodyTimeout = bodyTimeout;
    }

    /**
     * Every failure of the network or of parsing leaves as a {@link ConnectorException}.
     *
     * @param received runs before the handler if a good reply has arrived whole by then, so that the service is free
     */
    <T> T run(ReplyHandler<T> handler, Runnable received) {
        HttpUriRequestBase message = request.toMessage();
        try (BackgroundThreads.Registration abort = BackgroundThreads.onCancel(message::cancel)) {
            return handle(send(message), handler, received);
        } catch (RuntimeException e) {
            // An abort surfaces as whatever the library was doing at the time.
            RuntimeException failure = Thread.currentThread().isInterrupted()
                    ? new ConnectorException(Kind.INTERRUPTED, "Interrupted.", e)
                    : e;
            boolean turnedAway = reply != null && reply.status() == 429;
            throw failure instanceof ConnectorException known && (!sent || turnedAway)
                    ? new NotSentException(known)
                    : failure;
        } finally {
            // Drops the connection, unless the end of the body has returned it to the pool. Closing would read on.
            message.cancel();
        }
    }

    boolean wasSent() {
        return sent;
    }

    Optional<Reply> reply() {
        return Optional.ofNullable(reply);
    }

    /** How long the service asked us to wait; zero if it did not. */
    Duration retryAfter() {
        return reply().flatMap(Reply::retryAfter).orElse(Duration.ZERO);
    }

    private ClassicHttpResponse send(HttpUriRequestBase message) {
        ClassicHttpResponse response;
        try {
            response = connectionPool.send(message, () -> sent = true);
        } catch (IOException e) {
            throw sent
                    ? NetworkFailures.awaiting(request, e)
                    : NetworkFailures.connecting(connectionPool.peer(request), e);
        }
        if (!sent) {
            int status = response.getCode();
            String advice = status == 407 ? " Check http.proxyUsername and http.proxyPassword." : "";
            throw new ConnectorException(
                    Kind.NETWORK,
                    "Cannot connect to " + connectionPool.peer(request) + ": it answered HTTP " + status + "." + advice,
                    null,
                    status >= 500,
                    null);
        }
        for (Header cookie : response.getHeaders("Set-Cookie")) {
            request.keepCookie(cookie.getValue());
        }
        return response;
    }

    private <T> T handle(ClassicHttpResponse response, ReplyHandler<T> handler, Runnable received) {
        ResponseBody body = body(response.getEntity());
        reply = new Reply(request, response, body);
        try {
            if (reply.isSuccess() && body.receiveAhead()) {
                received.run();
            }
            T result = handler.handle(reply);
            if (body.failure().isPresent()) {
                throw body.failure().get();
            }
            body.drain();
            return result;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw body.failure().isPresent() ? body.failure().get() : explain(e);
        }
    }

    private ResponseBody body(@Nullable HttpEntity entity) {
        if (entity == null || entity.getContentLength() == 0) {
            return new ResponseBody(request, InputStream.nullInputStream(), false, bodyTimeout);
        }
        try {
            boolean gzip = Objects.toString(entity.getContentEncoding(), "")
                    .toLowerCase(Locale.ROOT)
                    .endsWith("gzip");
            return new ResponseBody(request, entity.getContent(), gzip, bodyTimeout);
        } catch (IOException e) {
            throw NetworkFailures.receiving(request, e);
        }
    }

    private RuntimeException explain(Exception thrown) {
        Throwable cause = thrown instanceof UncheckedIOException unchecked ? unchecked.getCause() : thrown;
        if (cause instanceof StreamConstraintsException limit) {
            return new ConnectorException(
                    Kind.LIMIT, "The reply to " + request + " is past a limit: " + limit.getOriginalMessage());
        } else if (cause instanceof JsonProcessingException
                || cause instanceof CharConversionException
                || cause instanceof NumberFormatException) {
            return NetworkFailures.unreadable(request, "valid JSON or CSV");
        } else if (cause instanceof XMLStreamException) {
            return NetworkFailures.unreadable(request, "well-formed XML");
        } else if (cause instanceof RuntimeException own) {
            return own;
        }
        return new ConnectorException(
                Kind.STORAGE, "The reply to " + request + " cannot be kept: " + thrown.getMessage(), thrown);
    }
}
