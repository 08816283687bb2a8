package io.hcmconnect.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every operation against an address where no service answers. */
class NetworkFaultsIT {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final List<Socket> sockets = new ArrayList<>();

    @AfterEach
    void closeSockets() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Test
    void aRefusedConnection() throws IOException {
        // Bound, so that nobody else takes the port, and not listening.
        Socket closed = socket();
        closed.bind(ANY_PORT);

        everyOperationSays("refused", "http://127.0.0.1:" + closed.getLocalPort(), "20s");
    }

    @Test
    @Tag("slow")
    void aConnectionThatIsNeverAccepted() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, ANY_PORT.getAddress())) {
            fillTheQueueOf(busy);

            everyOperationSays("http.connectTimeout", "http://127.0.0.1:" + busy.getLocalPort(), "10ms");
        }
    }

    @Test
    @Tag("slow")
    void aHandshakeThatIsNeverAnswered() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1000, ANY_PORT.getAddress())) {
            everyOperationSays("http.connectTimeout", "https://127.0.0.1:" + silent.getLocalPort(), "10ms");
        }
    }

    private void fillTheQueueOf(ServerSocket listener) throws IOException {
        try {
            for (int waiting = 0; waiting < 100; waiting++) {
                socket().connect(listener.getLocalSocketAddress(), 200);
            }
            abort("This system queues any number of connections.");
        } catch (SocketTimeoutException full) {
            assertThat(sockets).hasSizeGreaterThan(1);
        }
    }

    private Socket socket() {
        sockets.add(new Socket());
        return sockets.get(sockets.size() - 1);
    }

    private static void everyOperationSays(String words, String url, String timeout) {
        for (Operation operation : Operations.ALL) {
            try (Stage stage = new Stage(operation.vendor())) {
                Operation.Task task = operation.setUp().apply(stage);
                Leftovers leftovers = new Leftovers();

                Transcript told = leftovers.watch(() -> Transcript.of(
                        stage, Map.of("url", url, "http.connectTimeout", timeout, "http.retries", "0"), task));

                assertThat(told.toString()).as(operation.name()).contains("Cannot connect to " + url, words);
                leftovers.noThreads();
            }
        }
    }
}
