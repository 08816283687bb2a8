package io.hcmconnect.wire.http;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.engine.settings.SecretRedactor;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.SupportedFor;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A connection's HTTP client. Thread-safe. It follows no redirect and starts no thread. */
@SupportedFor(CONNECTORS)
public final class Http implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Http.class.getName());
    private static final int LONGEST_MESSAGE = 20_000;
    private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(1);
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(10);

    private final ConnectionPool connectionPool;
    private final ConcurrencyLimiter limiter;
    private final List<Secret> secrets;
    private final int concurrency;
    private final int retries;
    private final Duration retryDelay;
    private final Duration bodyTimeout;
    private final AtomicLong requests = new AtomicLong();
    private final RetryTimer timer;
    private final AtomicLong quietUntil;
    private final CountDownLatch closed = new CountDownLatch(1);

    Http(Settings settings, RetryTimer timer) {
        this.timer = timer;
        quietUntil = new AtomicLong(timer.nanoTime());
        concurrency = settings.integer(HttpSettings.CONCURRENCY);
        retries = settings.integer(HttpSettings.RETRIES);
        retryDelay = settings.duration(HttpSettings.RETRY_DELAY);
        bodyTimeout = settings.duration(HttpSettings.BODY_TIMEOUT);
        limiter = new ConcurrencyLimiter(concurrency);
        secrets = settings.secrets();
        connectionPool = new ConnectionPool(settings);
    }

    /**
     * Makes no connection yet.
     *
     * @param settings declared with {@link HttpSettings#ALL} among them
     */
    public static Http open(Settings settings) {
        return new Http(settings, RetryTimer.SYSTEM);
    }

    /**
     * Sends a request and has the handler consume the reply, whatever its status. Both are repeated after a
     * {@linkplain ConnectorException#retryable() retryable} failure, as far as the request is safe to repeat.
     *
     * <p>The request may count as in flight until the handler returns. So a handler may make calls of its own, but
     * must not wait for another thread's.
     *
     * @throws NotSentException if the service surely did not act on the request
     * @throws ConnectorException the last failure; the handler's own keeps its class. Secrets that the
     *     service has quoted are masked in it.
     */
    public <T> T call(Request request, ReplyHandler<T> handler) {
        int breaks = 0;
        for (int retryCount = 0; ; retryCount++) {
            HttpAttempt httpAttempt = new HttpAttempt(connectionPool, request, bodyTimeout);
            // A path holds values only in brackets, as a record's key.
            LOG.log(System.Logger.Level.DEBUG, () -> request.toString().replaceFirst("(\\(|%28).*", "(***)"));
            try {
                return attempt(httpAttempt, handler);
            } catch (ConnectorException failure) {
                failure.redact(text -> SecretRedactor.masked(
                        shortened(text), request.carrying(secrets).secrets()));
                Duration asked = httpAttempt.retryAfter();
                // An address that has never answered is more likely wrong than down, and the user is waiting.
                int allowed = requests.get() == 0 ? Math.min(retries, 1) : retries;
                breaks += RetryPolicy.isBreak(failure) ? 1 : 0;
                if (!failure.retryable()
                        || retryCount >= allowed
                        || !request.retryPolicy().allow(failure, breaks)
                        || asked.compareTo(LONGEST_RETRY_AFTER) > 0
                        || !pause(Math.max(asked.toMillis(), backOffMillis(retryCount)), failure)) {
                    throw failure;
                }
            }
        }
    }

    /** The most requests in flight at once, as set. */
    public int concurrency() {
        return concurrency;
    }

    /** The most requests in flight at once just now, which is fewer after throttling. */
    int currentConcurrency() {
        return limiter.cap();
    }

    /** How many requests have been sent, repeats included. */
    public long requestCount() {
        return requests.get();
    }

    /** The certificate that a server showed in the latest handshake, if there was one. */
    public Optional<X509Certificate> serverCertificate() {
        return connectionPool.tls().lastShown();
    }

    /** Also ends the calls in flight. */
    @Override
    public void close() {
        closed.countDown();
        connectionPool.close();
    }

    private <T> T attempt(HttpAttempt httpAttempt, ReplyHandler<T> handler) {
        ConcurrencyLimiter.Pass pass;
        try {
            pass = limiter.enter();
        } catch (InterruptedException e) {
            throw new NotSentException(ConnectorException.interrupted(e));
        }
        boolean throttled = false;
        try {
            keepQuiet();
            if (closed.getCount() == 0) {
                throw new NotSentException(new ConnectorException(Kind.INTERRUPTED, "The connection is closed."));
            }
            return httpAttempt.run(handler, () -> limiter.leave(pass));
        } catch (ConnectorException e) {
            throttled = e.kind() == Kind.THROTTLED;
            // Before the place is given up, or a request that waits for it would leave at once.
            noteQuiet(httpAttempt.retryAfter());
            throw e;
        } finally {
            int status = httpAttempt.reply().map(Reply::status).orElse(0);
            if (throttled || status == 429) {
                limiter.throttled(pass);
            } else if (status / 100 == 2) {
                limiter.succeeded();
            }
            requests.addAndGet(httpAttempt.wasSent() ? 1 : 0);
            limiter.leave(pass);
        }
    }

    /** A message can quote the service, at whatever length that chose. */
    private static String shortened(String message) {
        return message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
    }

    /** Between half and all of the doubled delay, so that threads that failed together do not return together. */
    private long backOffMillis(int retryCount) {
        double longest = (double) Math.max(LONGEST_BACK_OFF.toMillis(), retryDelay.toMillis());
        double delay = Math.min(longest, Math.scalb((double) retryDelay.toMillis(), retryCount));
        return (long) (delay * ThreadLocalRandom.current().nextDouble(0.5, 1));
    }

    private void noteQuiet(Duration asked) {
        if (asked.compareTo(LONGEST_RETRY_AFTER) <= 0 && !asked.isNegative()) {
            quietUntil.accumulateAndGet(timer.nanoTime() + asked.toNanos(), (a, b) -> a - b > 0 ? a : b);
        }
    }

    /** Retry-After holds back every request: those of other threads, and the restart of a read. */
    private void keepQuiet() {
        long nanos = quietUntil.get() - timer.nanoTime();
        if (nanos > 0) {
            pause(
                    TimeUnit.NANOSECONDS.toMillis(nanos) + 1,
                    new NotSentException(new ConnectorException(Kind.THROTTLED, "The service has asked for a pause.")));
        }
    }

    /** False if the client was closed meanwhile. */
    private boolean pause(long millis, ConnectorException failure) {
        LOG.log(System.Logger.Level.DEBUG, () -> failure.getMessage() + " Trying again in " + millis + " ms.");
        try {
            return !timer.await(closed, millis);
        } catch (InterruptedException e) {
            ConnectorException interrupted = ConnectorException.interrupted(e);
            throw failure instanceof NotSentException ? new NotSentException(interrupted) : interrupted;
        }
    }
}
