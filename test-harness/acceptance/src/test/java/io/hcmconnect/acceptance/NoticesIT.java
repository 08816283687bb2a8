package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the third-party notices to the jars that we ship. */
class NoticesIT {
    private static final String NOTICES = "THIRD-PARTY-NOTICES.md";
    private static final Pattern ARTIFACT = Pattern.compile("`([\\w.-]+)`(?=, `| \\|)");

    static List<Path> archives() throws IOException {
        Path plugin = Built.ROOT.resolve("hosts/kafka-connect/target/hcm-kafka-connect-plugin.zip");
        try (Stream<Path> connectors = Files.list(Built.HOME.resolve("connectors"))) {
            return Stream.concat(connectors, Stream.of(plugin)).toList();
        }
    }

    @Test
    void theyNameEachBundledLibraryAndNoOther() throws IOException {
        List<String> files = new ArrayList<>();
        try (Stream<Path> libraries = Files.list(Built.HOME.resolve("lib"))) {
            libraries.forEach(jar -> files.add(jar.getFileName().toString()));
        }
        for (Path archive : archives()) {
            files.addAll(filesIn(archive));
        }

        assertThat(ARTIFACT.matcher(Files.readString(Built.ROOT.resolve(NOTICES)))
                        .results()
                        .map(found -> found.group(1)))
                .hasSameElementsAs(files.stream()
                        .filter(file -> file.endsWith(".jar") && !file.startsWith("hcm-"))
                        .map(jar -> jar.replaceFirst("-\\d.*", ""))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("archives")
    void eachArchiveCarriesThem(Path archive) throws IOException {
        assertThat(filesIn(archive)).contains(NOTICES);
    }

    private static List<String> filesIn(Path archive) throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .map(name -> name.substring(name.lastIndexOf('/') + 1))
                    .toList();
        }
    }
}
