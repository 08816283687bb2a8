package io.hcmconnect.acceptance.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/** Passes connections on to one port of the loopback address, and to no other: as a TLS front, or as a proxy. */
final class Relay implements AutoCloseable {
    private interface Greeting {
        boolean admits(Socket client) throws IOException;
    }

    private final ServerSocket listener;
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    private Relay(ServerSocket listener, int port, Greeting greeting) {
        this.listener = listener;
        untilClosed(() -> {
            while (true) {
                Socket client = kept(listener.accept());
                untilClosed(() -> relay(client, port, greeting));
            }
        });
    }

    static Relay tls(SSLContext identity, int port) throws IOException {
        ServerSocket listener =
                identity.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress());
        return new Relay(
                listener, port, client -> ((SSLSocket) client).getSession().isValid());
    }

    /** @param heads is given what each client said in the clear */
    static Relay tunnel(int port, String userAndPassword, List<String> heads) throws IOException {
        String signedIn =
                "Proxy-Authorization: Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
        return new Relay(new ServerSocket(0, 50, InetAddress.getLoopbackAddress()), port, client -> {
            String head = head(client.getInputStream());
            heads.add(head);
            String status = head.contains(signedIn)
                    ? "200 OK"
                    : "407 No\r\nProxy-Authenticate: Basic realm=p\r\nConnection: close\r\nContent-Length: 0";
            client.getOutputStream().write(("HTTP/1.1 " + status + "\r\n\r\n").getBytes(UTF_8));
            return head.contains(signedIn);
        });
    }

    private static String head(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        for (int next = 0; next >= 0 && head.indexOf("\r\n\r\n") < 0; head.append((char) next)) {
            next = in.read();
        }
        return head.toString();
    }

    private long relay(Socket client, int port, Greeting greeting) throws IOException {
        try (client) {
            if (!greeting.admits(client)) {
                return 0;
            }
            try (Socket service = kept(new Socket(InetAddress.getLoopbackAddress(), port))) {
                untilClosed(() -> service.getInputStream().transferTo(client.getOutputStream()));
                return client.getInputStream().transferTo(service.getOutputStream());
            }
        }
    }

    /** A socket that breaks or closes is how each task ends. */
    private void untilClosed(Callable<?> task) {
        threads.execute(new FutureTask<>(task));
    }

    private Socket kept(Socket socket) throws IOException {
        sockets.add(socket);
        socket.setTcpNoDelay(true);
        return socket;
    }

    int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
