package io.hcmconnect.engine.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class FileNameTest {
    private static final Path FOLDER = Path.of("flows");

    @Test
    void takesEitherSlash() {
        assertThat(FileName.resolve(FOLDER, "out\\pay.csv")).isEqualTo(Path.of("flows", "out", "pay.csv"));
    }

    @Test
    void namesABackslashThatDoubleQuotesHaveSwallowed() {
        assertThatThrownBy(() -> FileName.resolve(FOLDER, "out\new.csv")).hasMessageContaining("single quotes");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void makesNoFolderOfADriveOrATilde() {
        assertThatThrownBy(() -> FileName.resolve(FOLDER, "C:\\out\\pay.csv")).hasMessageContaining("Windows drives");
        assertThatThrownBy(() -> FileName.resolve(FOLDER, "\\\\nas\\pay.csv")).hasMessageContaining("Windows drives");
        assertThatThrownBy(() -> FileName.resolve(FOLDER, "~/pay.csv")).hasMessageContaining("home folder");
    }
}
