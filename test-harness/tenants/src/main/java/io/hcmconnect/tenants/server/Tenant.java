package io.hcmconnect.tenants.server;

import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.tenants.company.Company;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;

/** A running simulated tenant. Each has {@code start(Company)} and {@code start(Company, ServerOptions)}. */
public interface Tenant extends AutoCloseable {
    Company company();

    LoopbackServer server();

    /** What a connection file would say, under flat keys such as {@code connector}, {@code url} and {@code auth.type}. */
    Map<String, String> connectionSettings();

    /** Scheme, host and port, with no trailing slash. */
    default URI url() {
        return server().url();
    }

    default Faults faults() {
        return server().faults();
    }

    default RequestLog requests() {
        return server().requests();
    }

    /** {@link #connectionSettings} as a connection file. */
    default String connectionYaml() {
        return yaml(connectionSettings());
    }

    /** Flat settings as a connection file. Keys have at most one dot. */
    static String yaml(Map<String, String> settings) {
        Map<String, StringBuilder> blocks = new LinkedHashMap<>();
        settings.forEach((key, value) -> {
            String[] path = key.split("\\.", 2);
            boolean plain =
                    value.matches("[A-Za-z/][\\w./:@-]*\\w") && !value.matches("(?i)true|false|null|yes|no|on|off");
            String scalar = plain ? value : new TextNode(value).toString();
            blocks.computeIfAbsent(path[0], name -> new StringBuilder(name + ":"))
                    .append(path.length == 1 ? " " : "\n  " + path[1] + ": ")
                    .append(scalar);
        });
        return String.join("\n", blocks.values()) + "\n";
    }

    @Override
    default void close() {
        server().close();
    }
}
