package io.hcmconnect.wire.http;

import java.util.ArrayList;
import java.util.List;

/** Caps the requests in flight. Throttling halves the cap; a run of good replies raises it by one. */
final class Gate {
    private static final int REPLIES_TO_RECOVER = 8;

    private final int most;
    private final List<Thread> inside = new ArrayList<>();
    private int cap;
    private int goodReplies;
    private long lowerings;

    Gate(int most) {
        this.most = most;
        cap = most;
    }

    /**
     * Waits for room. A handler that sends a request of its own passes at once, or it could wait for itself.
     *
     * @return the ticket for {@link #throttled}
     */
    synchronized long enter() throws InterruptedException {
        while (inside.size() >= cap && !inside.contains(Thread.currentThread())) {
            wait();
        }
        inside.add(Thread.currentThread());
        return lowerings;
    }

    /** Harmless when the thread has left already. */
    synchronized void leave() {
        inside.remove(Thread.currentThread());
        notifyAll();
    }

    /** Requests that were in flight together lower the cap once. */
    synchronized void throttled(long ticket) {
        goodReplies = 0;
        if (ticket == lowerings) {
            lowerings++;
            cap = Math.max(1, cap / 2);
        }
    }

    synchronized void succeeded() {
        if (cap < most && ++goodReplies >= REPLIES_TO_RECOVER) {
            goodReplies = 0;
            cap++;
        }
    }

    synchronized int cap() {
        return cap;
    }
}
