package io.hcmconnect.acceptance.guards;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SmallHeapIT {
    private static final Pattern REFUSAL = Pattern.compile(
            "past (a|the) limit|than the limit|is larger than|nested more than|filter can (hold|have) at most|starts with !, & or \\*|exceeds the maximum"
                    // The JDK's parser reports its own limit as a flaw in the XML.
                    + "|SFAPI_REPORT nesting: .*not well-formed");

    @Test
    void whateverIsPastALimitIsRefusedByName(@TempDir Path folder) throws Exception {
        Path printed = folder.resolve("printed.txt");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:+UseSerialGC",
                        "-Dhcm.connectors=" + System.getProperty("hcm.connectors"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Oversized.class.getName(),
                        Files.createDirectory(folder.resolve("work")).toString())
                .redirectErrorStream(true)
                .redirectOutput(printed.toFile())
                .start();
        try {
            assertThat(child.waitFor(10, TimeUnit.MINUTES)).isTrue();
        } finally {
            child.destroyForcibly();
        }

        List<String> lines = Files.readAllLines(printed);
        assertThat(lines.stream().filter(REFUSAL.asPredicate().negate())).containsExactly(Oversized.END);
        assertThat(lines).hasSizeGreaterThan(100);
    }
}
