package io.hcmconnect.benchmarks.rig;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A process that is yet to be started. Each method that changes it gives a new one. */
public record Command(Path folder, List<String> words, Map<String, String> environment, int exitCode) {
    /** The exit code of {@code hcm} when records were parked or held. */
    public static final int PARTIAL = 3;

    /**
     * Seconds from the start of a process.
     *
     * @param firstOutput to its first byte on standard output, or its end if it wrote none
     */
    public record Timing(double wall, double firstOutput) {}

    static Command in(Path folder) {
        return new Command(folder, List.of(), Map.of(), 0);
    }

    /** With more arguments, each as its {@code toString}. */
    public Command with(Object... arguments) {
        return new Command(
                folder,
                Stream.concat(words.stream(), Arrays.stream(arguments).map(Object::toString))
                        .toList(),
                environment,
                exitCode);
    }

    public Command env(String name, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(name, value);
        return new Command(folder, words, Map.copyOf(more), exitCode);
    }

    /** For a process that is to end with another exit code than 0. */
    public Command endingWith(int code) {
        return new Command(folder, words, environment, code);
    }

    /** Undoes the launcher's option that trades some warmed speed for quicker compiling. */
    public Command withDefaultInlining() {
        return env("_JAVA_OPTIONS", "-XX:FreqInlineSize=325");
    }

    /** Runs to the end, and drops standard output. */
    public Timing run() throws IOException, InterruptedException {
        return run(OutputStream.nullOutputStream());
    }

    /** Runs to the end, with standard output in a file. */
    public Timing run(Path output) throws IOException, InterruptedException {
        try (OutputStream out = Files.newOutputStream(output)) {
            return run(out);
        }
    }

    /** Runs to the end. Another exit code is an {@link IOException} that quotes standard error. */
    public Timing run(OutputStream output) throws IOException, InterruptedException {
        Path errors = Files.createTempFile(folder, "stderr", ".txt");
        ProcessBuilder builder = builder().redirectError(errors.toFile());
        long start = System.nanoTime();
        Process process = builder.start();
        try (InputStream in = process.getInputStream()) {
            process.getOutputStream().close();
            int firstByte = in.read();
            long first = System.nanoTime();
            if (firstByte >= 0) {
                output.write(firstByte);
                in.transferTo(output);
            }
            int exit = process.waitFor();
            long end = System.nanoTime();
            if (exit != exitCode) {
                throw new IOException(this + " ended with " + exit + ":\n" + Files.readString(errors));
            }
            return new Timing((end - start) / 1e9, (first - start) / 1e9);
        } finally {
            process.destroyForcibly();
        }
    }

    ProcessBuilder builder() {
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
        builder.environment().putAll(environment);
        return builder;
    }

    /** Without the class path, which would fill a screen. */
    @Override
    public String toString() {
        return String.join(" ", words).replace(System.getProperty("java.class.path"), "CLASSPATH");
    }
}
