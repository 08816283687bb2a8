package io.hcmconnect.acceptance.targets;

import io.hcmconnect.servers.Relay;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** Kills a server's client at a chosen reply. The target has then done what was asked, and the client never hears of it. */
final class KillingRelay implements AutoCloseable {
    private final Relay relay;
    private final AtomicInteger replies = new AtomicInteger();
    private volatile int fatalReply;
    private volatile Process client;

    KillingRelay(int targetPort) throws IOException {
        relay = new Relay(targetPort, () -> {
            if (replies.incrementAndGet() == fatalReply) {
                client.destroyForcibly().waitFor();
            }
            return true;
        });
    }

    int port() {
        return relay.port();
    }

    /** Runs the client to its end, and gives its exit code. It is killed at that reply, counted from 1; 0 spares it. */
    int run(ProcessBuilder command, int killAtReply) throws IOException, InterruptedException {
        replies.set(0);
        fatalReply = killAtReply;
        client = command.start();
        try {
            return client.waitFor();
        } finally {
            client.destroyForcibly();
        }
    }

    /** How many the last client was sent. */
    int replies() {
        return replies.get();
    }

    @Override
    public void close() throws IOException {
        relay.close();
    }
}
