package io.hcmconnect.acceptance.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.acceptance.Built;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.sqlite.util.LibraryLoaderUtil;

/** Starts real {@code hcm} processes in a folder, with a temporary folder of their own. */
final class Commands {
    /** How a command ended. */
    record Ending(int exitCode, String out, String err) {
        Ending exits(int expected) {
            assertThat(exitCode).as(err).isEqualTo(expected);
            return this;
        }

        /** With one message that holds these words. */
        void fails(int expected, String... words) {
            exits(expected);
            assertThat(err)
                    .containsOnlyOnce("hcm: ")
                    .contains(words)
                    .doesNotContain("Exception", "Unexpected", "\tat ");
        }
    }

    final Path temporary;
    final List<String> jvmOptions = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    private final Path folder;

    Commands(Path folder) throws IOException {
        this.folder = folder;
        temporary = Files.createDirectory(folder.resolve("tmp"));
        jvmOptions.add("-Djava.io.tmpdir=" + temporary);
    }

    /** SQLite unpacks its native library at each start, which would be the first thing to fill a small disk. */
    void installSqlite() throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            Files.copy(library, folder.resolve(name));
        }
        jvmOptions.add("-Dorg.sqlite.lib.path=" + folder);
    }

    /**
     * @param shell a command for the shell to run first, such as a {@code ulimit}
     * @param line the arguments, between single spaces
     */
    Process start(String shell, String line) throws IOException {
        ProcessBuilder builder =
                Built.hcm(jvmOptions, (Object[]) line.split(" ")).directory(folder.toFile());
        // What is started in the background inherits a deaf ear for SIGINT.
        builder.command().addAll(0, List.of("sh", "-c", shell + "; exec env --default-signal \"$@\"", "sh"));
        return builder.start();
    }

    Ending run(String shell, String line) throws Exception {
        return finish(start(shell, line));
    }

    Ending run(String line) throws Exception {
        return run(":", line);
    }

    static Ending finish(Process process) throws Exception {
        try {
            FutureTask<byte[]> err = new FutureTask<>(process.getErrorStream()::readAllBytes);
            new Thread(err).start();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Ending(process.waitFor(), out, new String(err.get(), UTF_8));
        } finally {
            process.destroyForcibly();
        }
    }

    /** Runs with nobody at the other end of standard output. */
    Ending runIntoAClosedPipe(String line) throws Exception {
        Process process = start("read -r _", line);
        try {
            process.getInputStream().close();
            process.getOutputStream().close();
            String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
            return new Ending(process.waitFor(), "", err);
        } finally {
            process.destroyForcibly();
        }
    }

    static void signal(Process process, String name) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }
}
