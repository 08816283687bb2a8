package io.hcmconnect.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** OpenSSH's own server, on loopback, under the user who runs the tests. */
public final class OpenSshServer implements AutoCloseable {
    private final Map<String, String> settings = new HashMap<>();
    private final Process sshd;

    /**
     * @param keys a folder for its keys, which are made if they are missing
     * @param denied the SFTP requests that it is to refuse
     */
    public OpenSshServer(Path keys, Path root, String denied) throws IOException, InterruptedException {
        for (String key : List.of("host", "user")) {
            if (!Files.exists(keys.resolve(key))) {
                Program.output("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys.resolve(key));
            }
        }
        settings.put("host", "127.0.0.1");
        settings.put("hostKey", Program.output("ssh-keygen", "-l", "-f", keys.resolve("host.pub")));
        settings.put("username", System.getProperty("user.name"));
        settings.put("privateKeyFile", keys.resolve("user").toString());
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            settings.put("port", Integer.toString(free.getLocalPort()));
        }
        sshd = new ProcessBuilder(
                        "/usr/sbin/sshd",
                        "-D",
                        "-e",
                        "-f/dev/null",
                        "-h" + keys.resolve("host"),
                        "-oListenAddress=127.0.0.1:" + settings.get("port"),
                        "-oPidFile=none",
                        "-oAuthorizedKeysFile=" + keys.resolve("user.pub"),
                        "-oStrictModes=no",
                        "-oPasswordAuthentication=no",
                        "-oSubsystem=sftp internal-sftp -d " + root + (denied.isEmpty() ? "" : " -P " + denied))
                .start();
        String said = String.valueOf(sshd.errorReader(StandardCharsets.UTF_8).readLine());
        if (!said.startsWith("Server listening")) {
            sshd.destroy();
            throw new IllegalStateException("sshd did not start: " + said);
        }
    }

    public Map<String, String> settings() {
        return settings;
    }

    @Override
    public void close() {
        sshd.destroy();
        sshd.onExit().join();
    }
}
