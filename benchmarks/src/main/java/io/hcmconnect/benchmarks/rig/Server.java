package io.hcmconnect.benchmarks.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process that runs beside a suite until it is closed. */
public final class Server implements AutoCloseable {
    private static final int PATIENCE_MINUTES = 5;

    private final Command command;
    private final Process process;
    private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();

    private Server(Command command) throws IOException {
        this.command = command;
        process = command.builder().redirectErrorStream(true).start();
    }

    public static Server start(Command command) throws IOException {
        Server server = new Server(command);
        Thread reader = new Thread(server::readLines, "server-output");
        reader.setDaemon(true);
        reader.start();
        return server;
    }

    private void readLines() {
        try (BufferedReader in = process.inputReader(UTF_8)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                lines.add(Optional.of(line));
            }
        } catch (IOException e) {
            lines.add(Optional.of(e.toString()));
        }
        lines.add(Optional.empty());
    }

    /** Waits for the next line of its output or errors in which the pattern is found, and gives its first group. */
    public String await(String regex) throws IOException, InterruptedException {
        Pattern pattern = Pattern.compile(regex);
        List<String> others = new ArrayList<>();
        while (true) {
            Optional<String> line = lines.poll(PATIENCE_MINUTES, TimeUnit.MINUTES);
            if (line == null || line.isEmpty()) {
                throw new IOException(command + " never printed " + regex + ":\n" + String.join("\n", others));
            }
            Matcher match = pattern.matcher(line.get());
            if (match.find()) {
                return match.group(1);
            }
            others.add(line.get());
        }
    }

    /** Sends a line to its standard input. */
    public void tell(String line) throws IOException {
        Writer out = process.outputWriter(UTF_8);
        out.write(line + "\n");
        out.flush();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
        process.destroyForcibly();
    }
}
