package io.hcmconnect.acceptance;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.CopyOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.jspecify.annotations.Nullable;

/** An SFTP server that kills its client, a real {@code hcm} process, at a chosen step. */
final class KillingSftp implements SftpEventListener, AutoCloseable {
    enum Step {
        READING,
        WRITING,
        BEFORE_RENAME,
        AFTER_RENAME,
        BEFORE_ARCHIVING,
        AFTER_ARCHIVING
    }

    private final SshServer server = SshServer.setUpDefaultServer();
    private volatile @Nullable Step fatal;
    private volatile CompletableFuture<Process> client = new CompletableFuture<>();

    KillingSftp(Path root) throws IOException {
        SftpSubsystemFactory sftp = new SftpSubsystemFactory();
        sftp.addSftpEventListener(this);
        server.setHost(InetAddress.getLoopbackAddress().getHostAddress());
        server.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
        server.setPasswordAuthenticator((user, password, session) -> password.equals("secret"));
        server.setFileSystemFactory(new VirtualFileSystemFactory(root));
        server.setSubsystemFactories(List.of(sftp));
        server.start();
    }

    /** The text of its endpoint file. */
    String settings() throws Exception {
        String key = KeyUtils.getFingerPrint(
                server.getKeyPairProvider().loadKeys(null).iterator().next().getPublic());
        return "{host: '%s', port: %d, hostKey: '%s', username: hr, password: secret}"
                .formatted(server.getHost(), server.getPort(), key);
    }

    Run killAt(Step step, Object... arguments) throws IOException, InterruptedException {
        client = new CompletableFuture<>();
        fatal = step;
        Process process =
                Built.hcm(List.of("-XX:TieredStopAtLevel=1"), arguments).start();
        client.complete(process);
        try {
            return Built.finish(process);
        } finally {
            fatal = null;
        }
    }

    @Override
    public void reading(
            ServerSession session, String handle, FileHandle file, long offset, byte[] data, int start, int length)
            throws IOException {
        reach(Step.READING);
    }

    @Override
    public void writing(
            ServerSession session, String handle, FileHandle file, long offset, byte[] data, int start, int length)
            throws IOException {
        reach(Step.WRITING);
    }

    @Override
    public void moving(ServerSession session, Path from, Path to, Collection<CopyOption> options) throws IOException {
        reach(to.toString().contains("archive") ? Step.BEFORE_ARCHIVING : Step.BEFORE_RENAME);
    }

    @Override
    public void moved(
            ServerSession session, Path from, Path to, Collection<CopyOption> options, @Nullable Throwable failure)
            throws IOException {
        reach(to.toString().contains("archive") ? Step.AFTER_ARCHIVING : Step.AFTER_RENAME);
    }

    /** The exception keeps the server from doing what it was about to do. */
    private void reach(Step step) throws IOException {
        if (step == fatal) {
            // The handle leaves the pipes open.
            client.join().toHandle().destroyForcibly();
            client.join().onExit().join();
            throw new IOException("The client is dead.");
        }
    }

    @Override
    public void close() throws IOException {
        server.stop(true);
    }
}
