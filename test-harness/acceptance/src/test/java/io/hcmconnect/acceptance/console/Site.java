package io.hcmconnect.acceptance.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.acceptance.Built;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The built {@code hcm serve}, as a process of its own. */
record Site(Process server, String address, String password, Path folder) implements AutoCloseable {
    static final String BUILDER = "ada";
    static final String OPERATOR = "otto";

    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1");

    /** Serves a folder to {@link #BUILDER} and {@link #OPERATOR}. */
    static Site of(Path folder) throws IOException, InterruptedException {
        String password = UUID.randomUUID().toString();
        addUser(folder, BUILDER, "builder", password);
        addUser(folder, OPERATOR, "operator", password);
        Process server = serve(folder);
        return new Site(server, said(server, "Serving at (.+)"), password, folder);
    }

    /** Serves the examples to the users {@code builder} and {@code operator}. */
    static Site demo() throws IOException {
        Process server = serve("--demo");
        return new Site(
                server,
                said(server, "Serving at (.+)"),
                said(server, "password (\\S+)"),
                Path.of(said(server, "are in (.+) until")));
    }

    /** @param page such as {@code flows/payroll} */
    String url(String page) {
        return address + "#/" + page;
    }

    /** Follows a link as a stranger, and signs in when asked to. */
    Browser visit(Browser browser, String user, String page) {
        browser.forgetCookies();
        return browser.open(url(page))
                .type("Name", user)
                .type("Password", password)
                .click("Sign in")
                .sees("Sign out", user);
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
    }

    private static Process serve(Object what) throws IOException {
        return Built.hcm(QUICK_START, "serve", what, "--port", 0)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** A part of the server's next line. */
    private static String said(Process server, String pattern) throws IOException {
        String line = server.inputReader(UTF_8).readLine();
        Matcher match = Pattern.compile(pattern).matcher(String.valueOf(line));
        if (!match.find()) {
            server.destroy();
            throw new IllegalStateException("The server said: " + line);
        }
        return match.group(1);
    }

    static void addUser(Path folder, String name, String role, String password)
            throws IOException, InterruptedException {
        Process command = Built.hcm(QUICK_START, "user", "add", folder, name, "--role", role)
                .redirectErrorStream(true)
                .start();
        try (OutputStream in = command.getOutputStream()) {
            in.write((password + "\n").getBytes(UTF_8));
        }
        String output = new String(command.getInputStream().readAllBytes(), UTF_8);
        assertThat(command.waitFor()).as(output).isZero();
    }
}
