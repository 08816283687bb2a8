package io.hcmconnect.flows.endpoint;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.formats.output.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Small files in the private folder beside a state file. */
public final class StateFiles {
    private StateFiles() {}

    /** Makes it and its parents, for their owner alone. */
    static void createFolder(Path folder) {
        try {
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw FileFailure.writing(folder, e);
        }
    }

    public static <T> T read(Path file, Class<T> type) {
        try {
            return JsonTrees.mapper().readValue(file.toFile(), type);
        } catch (IOException e) {
            throw FileFailure.reading(file, e);
        }
    }

    /** Replaces the file in one step. */
    public static void write(Path file, Object value) {
        createFolder(Objects.requireNonNull(file.getParent()));
        try (OutputFile output = OutputFile.createAnother(file)) {
            output.stream().write(JsonTrees.mapper().writeValueAsBytes(value));
            output.commit();
        } catch (IOException e) {
            throw FileFailure.writing(file, e);
        }
    }
}
