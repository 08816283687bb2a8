package io.hcmconnect.tenants.server;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The latest requests, and counts of them all. Thread-safe. */
public final class RequestLog {
    private static final int KEPT = 2_000;
    private static final int KEPT_BYTES = 8 << 20;

    private final Deque<Request> latest = new ArrayDeque<>();
    private long bytes;
    private int total;
    private int inFlight;
    private int peak;

    RequestLog() {}

    /** The last 2,000 requests, or as many as fit in 8 MB, oldest first. */
    public synchronized List<Request> all() {
        return List.copyOf(latest);
    }

    /** Those of {@link #all} that {@linkplain Request#contains contain} the text. */
    public List<Request> containing(String text) {
        return all().stream().filter(request -> request.contains(text)).toList();
    }

    public synchronized int total() {
        return total;
    }

    /** The requests being served now. */
    public synchronized int inFlight() {
        return inFlight;
    }

    public synchronized int peakConcurrency() {
        return peak;
    }

    /** Forgets the requests so far, and starts the counts again. */
    public synchronized void clear() {
        latest.clear();
        bytes = 0;
        total = 0;
        peak = inFlight;
    }

    synchronized void begin(Request request) {
        latest.add(request);
        bytes += size(request);
        while (latest.size() > KEPT || (bytes > KEPT_BYTES && latest.size() > 1)) {
            bytes -= size(latest.remove());
        }
        total++;
        peak = Math.max(peak, ++inFlight);
    }

    synchronized void end() {
        inFlight--;
    }

    private static int size(Request request) {
        return request.body().length + request.uri().toString().length();
    }
}
