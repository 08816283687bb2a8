package io.hcmconnect.wire.http;

import io.hcmconnect.engine.limit.DecompressionLimit;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.wire.io.BulkInput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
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
final class ResponseBody extends BulkInput {
    private static final int MEGABYTE = 1 << 20;
    private static final int BUFFER = 32 << 10;
    /**
     * The buffer for draining a reply. It is small, since each call allocates one and there is usually nothing left to
     * read.
     */
    private static final int TAIL_PIECE = 512;

    /** A new connection is cheaper than waiting for a tail that trickles. */
    private static final Duration LONGEST_DRAIN = Duration.ofMillis(250);

    private final Request request;
    private final InputStream socket;
    private final boolean gzip;
    private final Duration timeout;
    private InputStream ahead = InputStream.nullInputStream();
    private @Nullable InputStream decoded;
    private @Nullable ConnectorException failure;
    private @Nullable ConnectorException failureAhead;
    private long received;
    private long inflated;
    private long delivered;
    private long waitedNanos;

    ResponseBody(Request request, InputStream socket, boolean gzip, Duration timeout) {
        this.request = request;
        this.socket = socket;
        this.gzip = gzip;
        this.timeout = timeout;
    }

    Optional<ConnectorException> failure() {
        return Optional.ofNullable(failure);
    }

    /**
     * Takes the first megabyte of a compressed reply off the network, and returns whether that was all of it. A failure
     * waits until the handler has read as far.
     */
    boolean receiveAhead() {
        if (!gzip) {
            return false;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] piece = new byte[BUFFER];
        Timed network = new Timed();
        int count = 0;
        try {
            while (count >= 0 && bytes.size() < MEGABYTE) {
                count = network.read(piece, 0, piece.length);
                bytes.write(piece, 0, Math.max(count, 0));
            }
        } catch (ConnectorException e) {
            failureAhead = e;
            failure = null;
        }
        ahead = new ByteArrayInputStream(bytes.toByteArray());
        return count < 0;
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
            if (gzip && DecompressionLimit.isTooGreat(inflated, delivered)) {
                throw fail(DecompressionLimit.exceededBy("The reply to " + request));
            }
            return count;
        } catch (IOException e) {
            throw fail(NetworkFailures.receiving(request, e));
        }
    }

    /** Reads what little a parser leaves behind, so that the connection can serve again. */
    void drain() {
        byte[] rest = new byte[TAIL_PIECE];
        long start = System.nanoTime();
        try {
            int left = failure == null && failureAhead == null ? BUFFER : 0;
            while (left > 0 && System.nanoTime() - start < LONGEST_DRAIN.toNanos()) {
                int count = socket.read(rest, 0, Math.min(left, rest.length));
                left = count < 0 ? 0 : left - count;
            }
        } catch (IOException e) {
            // The handler had all that it wanted; only the connection is lost.
            failure = NetworkFailures.receiving(request, e);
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
                throw fail(NetworkFailures.receiving(request, e));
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
            if (count < 0 && failureAhead != null) {
                throw fail(failureAhead);
            }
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
