package io.hcmconnect.flows.endpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.servers.OpenSshServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** OpenSSH's own server, on loopback, under the user who runs the tests. */
@Tag("openssh")
class OpenSshTest {
    @Nested
    class WithPosixRename extends OnOpenSsh {
        WithPosixRename() {
            super("");
        }

        @Test
        void aReplacedFileNeedsNeitherAPlainRenameNorARemoval() throws IOException, InterruptedException {
            restartDenying("rename,remove");
            overwriteReplacesTheFileAndLeavesNothingElse();
        }
    }

    @Nested
    class WithoutPosixRename extends OnOpenSsh {
        WithoutPosixRename() {
            super("posix-rename");
        }

        @Test
        void aServerThatRenamesNothingKeepsTheOldFile() throws IOException, InterruptedException {
            restartDenying("posix-rename,rename");
            Files.writeString(remote.resolve("pay.csv"), "old");

            assertThatThrownBy(() -> upload("pay.csv", "new")).hasMessageContaining("Cannot write pay.csv");
            assertThat(files()).isEqualTo(Map.of("pay.csv", "old"));
        }

        @Test
        void aFolderThatCannotBeListedStillTakesUploads() throws IOException, InterruptedException {
            restartDenying("posix-rename,opendir");
            overwriteReplacesTheFileAndLeavesNothingElse();
        }
    }

    abstract static class OnOpenSsh extends SftpUploads {
        private final String denied;
        private OpenSshServer sshd;

        @TempDir
        Path keys;

        OnOpenSsh(String denied) {
            this.denied = denied;
        }

        @BeforeEach
        void startServer() throws IOException, InterruptedException {
            start(denied);
        }

        @AfterEach
        void stop() {
            sshd.close();
        }

        /** @param requests the SFTP requests that the server is to refuse */
        void restartDenying(String requests) throws IOException, InterruptedException {
            stop();
            start(requests);
        }

        private void start(String requests) throws IOException, InterruptedException {
            sshd = new OpenSshServer(keys, remote, requests);
            settings.putAll(sshd.settings());
        }
    }
}
