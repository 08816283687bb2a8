package io.hcmconnect.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** Passes connections on to one port of the loopback address, and lets a test step in before each reply. */
public final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** @param passesReply if it says no, the connection is dropped: the server has acted, and the client never hears of it */
    public Relay(int serverPort, Callable<Boolean> passesReply) throws IOException {
        start(() -> {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                near.setTcpNoDelay(true);
                far.setTcpNoDelay(true);
                start(() -> pass(near, far, () -> true));
                start(() -> pass(far, near, passesReply));
            }
        });
    }

    /** A failure means that a socket was closed, which both sides see for themselves. */
    private void start(Callable<Void> work) {
        threads.execute(new FutureTask<>(work));
    }

    public int port() {
        return listener.getLocalPort();
    }

    private static Void pass(Socket from, Socket to, Callable<Boolean> passes) throws Exception {
        try (from;
                to) {
            byte[] buffer = new byte[65_536];
            for (int length; (length = from.getInputStream().read(buffer)) >= 0 && passes.call(); ) {
                to.getOutputStream().write(buffer, 0, length);
            }
            return null;
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
