package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher in a checkout of its own, where a script in Maven's place copies the command that is already built. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
    @TempDir
    Path folder;

    private Run launch(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(folder.resolve("link").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder launcher = new ProcessBuilder(command).directory(folder.toFile());
        Map<String, String> environment = launcher.environment();
        environment.put("PATH", folder + ":" + environment.get("PATH"));
        environment.put("BUILT", Built.HOME.toString());
        environment.put("HCM_OPTS", "-Xmx64m -XX:TieredStopAtLevel=1");
        return Built.finish(launcher.start());
    }

    private void maven(String script) throws IOException {
        assertThat(Files.writeString(folder.resolve("mvn"), "#!/bin/sh\n" + script)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    @Test
    void buildsOnlyWhatIsStaleFromAnyFolder() throws Exception {
        Path checkout = folder.resolve("my checkout");
        Path source = Files.createFile(
                Files.createDirectories(checkout.resolve("a/src/main/java")).resolve("A.java"));
        Files.copy(Built.ROOT.resolve("hcm"), checkout.resolve("hcm"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/hcm"));

        maven("echo noise; mkdir -p hosts/cli/target; cp -R \"$BUILT\" hosts/cli/target/");
        Run first =
                launch("query", "demo:workday", "Get_Workers", "--select", "employeeId as \"the id\"", "--limit", "1");
        assertThat(first.exits(0).out()).isEqualTo("{\"the id\":\"000001\"}\n");
        assertThat(first.err()).hasLineCount(1);

        maven("echo 'A.java does not compile'; exit 1");
        assertThat(launch("--version").exits(0).out()).startsWith("hcm 0.");

        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
        assertThat(launch("--version").exits(1).err()).contains("A.java does not compile", "The build failed");
    }
}
