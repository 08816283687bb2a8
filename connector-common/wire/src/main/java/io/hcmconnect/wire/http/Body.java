package io.hcmconnect.wire.http;

import java.io.ByteArrayInputStream;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.wire.io.BulkInput;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A reply's bytes, decompressed. Failures are unchecked, so that they pass through parsers as they are, and are kept,
 * in case a parser hides them.
 */
final class Body extends BulkInput {
    /** Real pages shrink to a fiftieth or so. */
    private static final int MAX_EXPANSION = 500;

    private static final int ALWAYS_ALLOWED = 32 << 20;
    private static final int MEGABYTE = 1 << 20;
    private static final int BUFFER = 32 << 10;

    /** A new connection is cheaper than waiting for a tail that trickles. */
    private static final Duration LONGEST_DRAIN = Duration.ofMillis(250);

    private final Request request;
    private final InputStream socket;
    private final boolean gzip;
    private final Duration timeout;
    private InputStream ahead = InputStream.nullInputStream();
    private @Nullable InputStream decoded;
    private @Nullable ConnectorException failure;
    private long received;
    private long inflated;
    private long delivered;
    private long waitedNanos;

    Body(Request request, InputStream socket, boolean gzip, Duration timeout) {
        this.request = request;
        this.socket = socket;
        this.gzip = gzip;
        this.timeout = timeout;
    }

    Optional<ConnectorException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Takes the first megabyte of a compressed reply off the network, and returns whether that was all of it. */
    boolean receiveAhead() throws IOException {
        if (!gzip) {
            return false;
        }
        byte[] bytes = new Timed().readNBytes(MEGABYTE);
        ahead = new ByteArrayInputStream(bytes);
        return bytes.length < MEGABYTE;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (failure != null) {
            throw failure;
        }
        try {
            if (decoded == null) {
                decoded = gzip ? new GZIPInputStream(new Compressed(), BUFFER) : new Timed();
            }
            int count = decoded.read(into, offset, length);
            delivered += Math.max(count, 0);
            if (delivered > ALWAYS_ALLOWED && delivered > inflated * MAX_EXPANSION) {
                throw fail(new ConnectorException(
                        Kind.LIMIT,
                        "The reply to " + request + " decompresses to more than the limit of " + MAX_EXPANSION
                                + " times its size."));
            }
            return count;
        } catch (IOException e) {
            throw fail(Failures.receiving(request, e));
        }
    }

    /** Reads what little a parser leaves behind, so that the connection can serve again. */
    void drain() {
        byte[] rest = new byte[BUFFER];
        long start = System.nanoTime();
        try {
            int left = failure == null ? BUFFER : 0;
            while (left > 0 && System.nanoTime() - start < LONGEST_DRAIN.toNanos()) {
                int count = socket.read(rest, 0, left);
                left = count < 0 ? 0 : left - count;
            }
        } catch (IOException e) {
            // The handler had all that it wanted; only the connection is lost.
            failure = Failures.receiving(request, e);
        }
    }

    private ConnectorException fail(ConnectorException cause) {
        failure = cause;
        return cause;
    }

    /** Counts only the time spent waiting for the network, so that a slow handler is not blamed on the service. */
    private final class Timed extends BulkInput {
        @Override
        public int read(byte[] into, int offset, int length) {
            long start = System.nanoTime();
            int count;
            try {
                count = socket.read(into, offset, length);
            } catch (IOException e) {
                throw fail(Failures.receiving(request, e));
            }
            if (count > 0) {
                boolean nextMegabyte = (received + count) / MEGABYTE > received / MEGABYTE;
                waitedNanos = nextMegabyte ? 0 : waitedNanos + System.nanoTime() - start;
                received += count;
                if (waitedNanos / 1_000_000 > timeout.toMillis()) {
                    throw fail(new ConnectorException(
                            Kind.NETWORK,
                            "The reply to " + request + " came too slowly, and timed out (http.bodyTimeout)."));
                }
            }
            return count;
        }
    }

    /** What was received ahead, and then the rest. */
    private final class Compressed extends BulkInput {
        private final InputStream rest = new Timed();

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = ahead.read(into, offset, length);
            count = count < 0 ? rest.read(into, offset, length) : count;
            inflated += Math.max(count, 0);
            return count;
        }

        /** Gzip looks for a further member only if this promises more. */
        @Override
        public int available() {
            return 1;
        }
    }
}
