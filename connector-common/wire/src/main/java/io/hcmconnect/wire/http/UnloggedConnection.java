package io.hcmconnect.wire.http;

import io.hcmconnect.wire.io.BulkInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.OptionalLong;
import javax.net.ssl.SSLSocket;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** HttpClient's own connection prints headers and bodies, and so passwords, once a program turns on debug logging. */
final class UnloggedConnection extends DefaultBHttpClientConnection implements ManagedHttpClientConnection {
    private static final Http1Config LIMITS = Http1Config.custom()
            .setBufferSize(32 << 10)
            .setMaxLineLength(32 << 10)
            .setMaxHeaderCount(200)
            .build();

    private volatile boolean aborted;

    /** When the wait for the reply's head began, by {@link System#nanoTime}. Empty once the head is in. */
    private OptionalLong awaitingSince = OptionalLong.empty();

    private UnloggedConnection() {
        super(LIMITS);
    }

    /** @param socket null while there is none yet */
    static ManagedHttpClientConnection create(@Nullable Socket socket) throws IOException {
        UnloggedConnection connection = new UnloggedConnection();
        if (socket != null) {
            connection.bind(socket);
        }
        return connection;
    }

    @Override
    public void bind(Socket socket) throws IOException {
        super.bind(new Watched(socket));
        stopIfAborted();
    }

    @Override
    public void bind(SSLSocket secure, Socket underneath) throws IOException {
        super.bind(new Watched(secure, underneath));
        stopIfAborted();
    }

    @Override
    public @Nullable ClassicHttpResponse receiveResponseHeader() throws HttpException, IOException {
        if (awaitingSince.isEmpty()) {
            awaitingSince = OptionalLong.of(System.nanoTime());
        }
        ClassicHttpResponse response = super.receiveResponseHeader();
        if (response == null || response.getCode() >= 200) {
            awaitingSince = OptionalLong.empty();
        }
        return response;
    }

    /** An abort can come before there is a socket to close. */
    private void stopIfAborted() throws InterruptedIOException {
        if (aborted) {
            super.close(CloseMode.IMMEDIATE);
            throw new InterruptedIOException("The request was aborted");
        }
    }

    @Override
    public void close(CloseMode mode) {
        aborted = true;
        super.close(mode);
    }

    @Override
    public @Nullable Socket getSocket() {
        SocketHolder holder = getSocketHolder();
        return holder == null ? null : holder.getSocket();
    }

    /** Nothing reads from an idle connection, so it needs no other timeout. */
    @Override
    public void passivate() {}

    @Override
    public void activate() {}

    /** The socket's timeout bounds each read. This makes it bound the whole head, interim replies included. */
    private final class Watched extends SocketHolder {
        Watched(SSLSocket secure, Socket underneath) {
            super(secure, underneath);
        }

        Watched(Socket socket) {
            super(socket);
        }

        @Override
        protected InputStream getInputStream(Socket socket) throws IOException {
            InputStream in = socket.getInputStream();
            return new BulkInput() {
                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    if (awaitingSince.isPresent()
                            && (System.nanoTime() - awaitingSince.getAsLong()) / 1_000_000 > socket.getSoTimeout()
                            && socket.getSoTimeout() > 0) {
                        throw new SocketTimeoutException("The head of the reply came too slowly");
                    }
                    return in.read(into, offset, length);
                }
            };
        }
    }
}
