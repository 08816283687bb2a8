package io.hcmconnect.samples;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Real schemas and captures. They belong to other people, so they lie beside the checkout, in {@code
 * ../shared/samples}. Without that folder a test is skipped, or fails if {@code HCM_REQUIRE_SAMPLES} is set.
 */
public final class Samples {
    private static final Path ROOT = Path.of(System.getProperty("hcm.root", "."), "..", "shared", "samples");

    private Samples() {}

    /** A file or folder, such as {@code workday/faults/auth_error.xml}. */
    public static Path path(String name) {
        String absent = "The vendor samples are not at " + ROOT.normalize();
        if (System.getenv("HCM_REQUIRE_SAMPLES") == null) {
            assumeTrue(Files.isDirectory(ROOT), absent);
        }
        assertTrue(Files.isDirectory(ROOT), absent);
        Path path = ROOT.resolve(name);
        assertTrue(Files.exists(path), "There is no sample " + name);
        return path;
    }

    public static byte[] bytes(String name) {
        try {
            return Files.readAllBytes(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The names of a folder's files, sorted and in the form that {@link #path} takes. Never empty. */
    public static List<String> list(String folder) {
        try (Stream<Path> files = Files.list(path(folder))) {
            List<String> names = files.filter(Files::isRegularFile)
                    .map(file -> folder + "/" + file.getFileName())
                    .sorted()
                    .toList();
            assertFalse(names.isEmpty(), "There are no samples in " + folder);
            return names;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
