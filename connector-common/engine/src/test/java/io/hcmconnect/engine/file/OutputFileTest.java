package io.hcmconnect.engine.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void appearsOnlyOnCommit() throws IOException {
        Path target = folder.resolve("out.csv");
        try (OutputFile file = OutputFile.create(target)) {
            file.stream().write('a');
            assertThat(target).doesNotExist();
            file.commit();
        }
        assertThat(target).hasContent("a");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void leavesTheOldFileAndNoDraftWithoutACommit() throws IOException {
        Path target = Files.writeString(folder.resolve("out.csv"), "old");
        try (OutputFile file = OutputFile.create(target)) {
            file.stream().write('a');
        }
        assertThat(target).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void replacesTheFileBehindALinkAndKeepsItsPermissions() throws IOException {
        Path target = Files.writeString(folder.resolve("out.csv"), "old");
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), target);
        try (OutputFile file = OutputFile.create(link)) {
            file.stream().write('a');
            file.commit();
        }
        assertThat(link).isSymbolicLink().hasContent("a");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void refusesAFolderAndAMissingOne() {
        assertThatThrownBy(() -> OutputFile.create(folder)).hasMessageContaining("Cannot write");
        assertThatThrownBy(() -> OutputFile.create(folder.resolve("no/out")))
                .hasMessageContaining("no such file or folder");
    }
}
