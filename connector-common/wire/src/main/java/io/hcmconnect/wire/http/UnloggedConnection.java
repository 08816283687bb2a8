package io.hcmconnect.wire.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Socket;
import javax.net.ssl.SSLSocket;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** HttpClient's own connection prints headers and bodies, and so passwords, once a program turns on debug logging. */
final class UnloggedConnection extends DefaultBHttpClientConnection implements ManagedHttpClientConnection {
    private static final Http1Config LIMITS = Http1Config.custom()
            .setBufferSize(32 << 10)
            .setMaxLineLength(64 << 10)
            .setMaxHeaderCount(500)
            .build();

    private volatile boolean aborted;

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
        super.bind(socket);
        stopIfAborted();
    }

    @Override
    public void bind(SSLSocket secure, Socket underneath) throws IOException {
        super.bind(secure, underneath);
        stopIfAborted();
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
}
