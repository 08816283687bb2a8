package io.hcmconnect.kafka;

import io.hcmconnect.engine.connection.Environment;
import io.hcmconnect.runtime.Connectors;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is installed in this plugin's folder. */
final class Plugin {
    static final String VERSION =
            Objects.requireNonNullElse(Plugin.class.getPackage().getImplementationVersion(), "unpackaged");

    private static @Nullable Connectors connectors;

    private Plugin() {}

    /** They stay loaded for as long as the worker keeps this plugin. */
    static synchronized Connectors connectors() {
        if (connectors == null) {
            connectors = Connectors.in(List.of(Connectors.folderBeside(Plugin.class)), Environment.SYSTEM);
        }
        return connectors;
    }
}
