package io.hcmconnect.acceptance;

import io.hcmconnect.tenants.server.Tenant;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The built command, as a process of its own. */
public final class Built {
    static final Path ROOT = Path.of(System.getProperty("hcm.root"));
    static final Path HOME = ROOT.resolve("hosts/cli/target/hcm");

    private Built() {}

    public static ProcessBuilder hcm(List<String> jvmOptions, Object... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-XX:+UseSerialGC");
        command.addAll(jvmOptions);
        command.addAll(List.of("-jar", HOME.resolve("hcm.jar").toString()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return new ProcessBuilder(command);
    }

    /** Waits for a process that writes little to standard error. */
    static Run finish(Process process) throws IOException, InterruptedException {
        try {
            String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Run(process.waitFor(), out, err);
        } finally {
            process.destroyForcibly();
        }
    }

    /** Saves a tenant's connection file, with some settings changed. */
    public static Path connection(Path folder, Tenant tenant, Map<String, String> changes) throws IOException {
        Map<String, String> settings = new LinkedHashMap<>(tenant.connectionSettings());
        settings.putAll(changes);
        return Files.writeString(folder.resolve("connection.yaml"), Tenant.yaml(settings));
    }
}
