package io.hcmconnect.server.api;

import io.hcmconnect.server.access.Authenticator;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.http.HttpCall;
import io.hcmconnect.server.refusal.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's files. A stranger gets only those of the sign-in page. */
final class ConsolePages {
    private static final String HOME = "/io/hcmconnect/server/console";
    private static final Pattern NAME = Pattern.compile("(?:/[\\w-]++)++(?:\\.[\\w-]+)?\\.(\\w+)");
    private static final Pattern OPEN = Pattern.compile("/(signin[./-].*|style\\.css|favicon\\.svg)");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml",
            "png", "image/png",
            "ico", "image/x-icon");

    private ConsolePages() {}

    static void serve(HttpCall call, Authenticator authenticator) {
        String path = call.path().equals("/") ? "/index.html" : call.path();
        if (!OPEN.matcher(path).matches()) {
            if (path.endsWith(".html")
                    && authenticator
                            .identify(call)
                            .filter(user -> user.role() != Role.SENDER)
                            .isEmpty()) {
                call.setHeader("Location", "/signin.html");
                call.answerEmpty(303);
                return;
            }
            authenticator.admit(call, Role.OPERATOR);
        }
        Matcher name = NAME.matcher(path);
        String type = name.matches() && call.method().equals("GET") ? TYPES.get(name.group(1)) : null;
        if (type == null) {
            throw RefusedException.notFound("page", path);
        }
        call.answer(200, type, resource(HOME + path).orElseThrow(() -> RefusedException.notFound("page", path)));
    }

    static Optional<byte[]> resource(String name) {
        try (InputStream in = ConsolePages.class.getResourceAsStream(name)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
