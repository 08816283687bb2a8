package io.hcmconnect.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownloadCacheTest {
    private static final DownloadCache.Format<Integer> NUMBER = new DownloadCache.Format<>() {
        @Override
        public Integer read(InputStream in) throws IOException {
            return new DataInputStream(in).readInt();
        }

        @Override
        public void write(Integer value, OutputStream out) throws IOException {
            new DataOutputStream(out).writeInt(value);
        }
    };

    private final AtomicInteger downloads = new AtomicInteger();

    @TempDir
    Path folder;

    private int get(Path directory, String key, int hour) {
        Clock clock = Clock.fixed(Instant.parse("2026-03-01T00:00:00Z").plus(Duration.ofHours(hour)), ZoneOffset.UTC);
        return new DownloadCache(directory, Duration.ofHours(2), clock).get(key, NUMBER, downloads::incrementAndGet);
    }

    @Test
    void keepsEachKeyUntilItIsOld() {
        assertThat(List.of(get(folder, "a", 0), get(folder, "b", 0), get(folder, "a", 1), get(folder, "a", 2)))
                .containsExactly(1, 2, 1, 3);
    }

    @Test
    void aDamagedFileOrAnUnusableFolderOnlyCostsADownload() throws IOException {
        get(folder, "a", 0);
        try (Stream<Path> files = Files.list(folder)) {
            Path file = files.findFirst().orElseThrow();
            Files.setLastModifiedTime(
                    Files.writeString(file, "x"), FileTime.from(Instant.parse("2026-03-01T00:00:00Z")));
            assertThat(get(folder, "a", 0)).isEqualTo(2);
            assertThat(get(file, "a", 0)).isEqualTo(3);
        }
    }

    @Test
    void aDownloadRemovesItsOwnOldFilesAndNoOthers() throws IOException {
        FileTime longAgo = FileTime.from(Instant.EPOCH);
        Files.setLastModifiedTime(Files.createFile(folder.resolve("download1.part")), longAgo);
        Path foreign = Files.setLastModifiedTime(Files.createFile(folder.resolve("notes.txt")), longAgo);
        get(folder, "old", 0);
        int recent = get(folder, "recent", 1);
        get(folder, "new", 2);

        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).hasSize(3).contains(foreign);
        }
        assertThat(get(folder, "recent", 2)).isEqualTo(recent);
    }
}
