package io.hcmconnect.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.cli.Hcm;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands for the terminal of someone who follows the docs, in a folder with what they take for granted: the examples, a
 * folder {@code flows}, and {@code workday.yaml}, {@code successfactors.yaml} and {@code sftp.yaml} for servers on loopback.
 * {@code hcm} runs in this process, and the rest in {@code sh}.
 */
final class ReadersShell implements AutoCloseable {
    private static final Pattern HCM = Pattern.compile("(?s)(?:\\./)?hcm (.*)");
    private static final Pattern TOOL =
            Pattern.compile("(?s)(cat|cp|mkdir|sed) (?!.*[ =]~?/).*|curl .*localhost:8080.*");
    private static final Pattern SERVING = Pattern.compile("Serving at http://([^/\\s]+)");
    private static final Set<String> TAKE_A_FILE = Set.of("--input", "--output", "--state", "--dir", "--rejected");
    private static final String PASSWORD = "a-long-password";

    private final Company company = Company.of(50);
    private final Tenant workday = WorkdayTenant.start(company);
    private final Tenant successFactors = SuccessFactorsTenant.start(company);
    private final DemoEndpoints endpoints = new DemoEndpoints(arrival -> {});
    private final List<Thread> leftRunning = new ArrayList<>();
    private final Path folder;
    private String shownJson = "";
    private String server = "";

    ReadersShell(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        Files.writeString(folder.resolve("workday.yaml"), workday.connectionYaml());
        Files.writeString(folder.resolve("successfactors.yaml"), successFactors.connectionYaml());
        Files.writeString(
                folder.resolve("sftp.yaml"),
                Tenant.yaml(endpoints.endpoint("demo:sftp").settings()));
        sh("""
                mkdir -p examples/flows && cp -R "$ROOT"/examples/flows/*.yaml "$ROOT"/examples/flows/in examples/flows &&
                mkdir examples/sql && cp "$ROOT"/examples/sql/*.yaml examples/sql &&
                cp -R "$ROOT"/examples/directory examples &&
                cp -R examples/flows flows && cp workday.yaml flows""").exits(0);
    }

    static boolean canRun(String command) {
        return HCM.matcher(command).matches() || TOOL.matcher(command).matches();
    }

    /** The page's latest JSON is the content of an input file that no command has made. */
    void show(String json) {
        shownJson = json;
    }

    Run run(String command) throws Exception {
        Matcher hcm = HCM.matcher(command);
        if (hcm.matches()) {
            List<String> arguments = arguments(hcm.group(1));
            return switch (arguments.get(0)) {
                case "serve", "simulate" -> leaveRunning(arguments);
                default -> Run.withInput(PASSWORD, arguments.toArray());
            };
        } else if (!canRun(command) || (command.startsWith("curl") && server.isEmpty())) {
            throw new AssertionError("This cannot be run here: " + command);
        }
        return sh(command.replaceFirst("^curl -u (\\w+)", "curl --noproxy '*' -sS --fail-with-body -u $1:" + PASSWORD)
                .replace("localhost:8080", server));
    }

    /** The shell splits them. A process cannot change its working folder, so files get their whole paths. */
    private List<String> arguments(String text) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>();
        String previous = "";
        for (String word : List.of(sh("printf '%s\\0' " + text).exits(0).out().split("\0"))) {
            Path file = folder.resolve(word.matches("[\\w./-]+") ? word : "no file");
            if (previous.equals("--input") && word.endsWith(".json") && !Files.exists(file)) {
                Files.writeString(file, shownJson);
            }
            boolean isFile = Files.exists(file) || (TAKE_A_FILE.contains(previous) && !word.startsWith("-"));
            arguments.add(isFile ? folder.resolve(word).toString() : word);
            previous = word;
        }
        return arguments;
    }

    /** Returns once the command says that it is ready, or has ended. */
    private Run leaveRunning(List<String> arguments) throws Exception {
        if (arguments.get(0).equals("serve")) {
            arguments.addAll(List.of("--port", "0"));
        }
        CompletableFuture<Integer> ready = new CompletableFuture<>();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                if (toString(UTF_8).contains("Ctrl-C stops.")) {
                    ready.complete(0);
                }
            }
        };
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(),
                out,
                new PrintStream(err, true, UTF_8),
                false,
                false,
                300,
                Environment.SYSTEM);
        Thread thread = new Thread(() -> ready.complete(Hcm.run(terminal, arguments.toArray(String[]::new))));
        leftRunning.add(thread);
        thread.start();
        Run run = new Run(ready.get(), out.toString(UTF_8), err.toString(UTF_8));
        SERVING.matcher(run.out()).results().forEach(found -> server = found.group(1));
        return run;
    }

    private Run sh(String script) throws IOException, InterruptedException {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", script).directory(folder.toFile());
        shell.environment().put("ROOT", Built.ROOT.toString());
        Process process = shell.start();
        process.getOutputStream().close();
        return Built.finish(process);
    }

    @Override
    public void close() {
        try (workday;
                successFactors;
                endpoints) {
            leftRunning.forEach(Thread::interrupt);
            for (Thread thread : leftRunning) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
