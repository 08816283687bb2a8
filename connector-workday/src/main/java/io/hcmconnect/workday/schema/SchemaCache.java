package io.hcmconnect.workday.schema;

import java.time.Instant;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Keeps schemas in memory and in private files. A file that is old, damaged or unwritable only costs a download. */
public final class SchemaCache {
    private static final System.Logger LOG = System.getLogger(SchemaCache.class.getName());
    private static final Duration LIFETIME_IN_MEMORY = Duration.ofHours(1);
    private static final Duration GRACE = Duration.ofDays(7);

    private final Path directory;
    private final Duration lifetime;
    private final Clock clock;
    private final Cache<URI, Schema> loaded;

    /** @param lifetime of a file; zero keeps none */
    public SchemaCache(Path directory, Duration lifetime, Clock clock) {
        this.directory = directory;
        this.lifetime = lifetime;
        this.clock = clock;
        loaded = Caffeine.newBuilder()
                .executor(Runnable::run)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .expireAfterWrite(LIFETIME_IN_MEMORY)
                .build();
    }

    /** Under {@code XDG_CACHE_HOME}, or else {@code ~/.cache}. */
    public static Path userDirectory() {
        return Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache"))
                .resolve("hcm")
                .resolve("workday");
    }

    /** @param address names the host, the tenant, the service and the version */
    public Schema get(URI address, Supplier<Schema> download) {
        return loaded.get(address, key -> {
            if (lifetime.isZero()) {
                return download.get();
            }
            Path file = directory.resolve(
                    UUID.nameUUIDFromBytes(key.toString().getBytes(UTF_8)) + ".schema" + SchemaBytes.FORMAT);
            return read(file).orElseGet(() -> store(file, download.get()));
        });
    }

    private Optional<Schema> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return isFresh(file) ? Optional.of(SchemaBytes.read(in)) : Optional.empty();
        } catch (IOException e) {
            LOG.log(System.Logger.Level.TRACE, "No usable schema in {0}: {1}", file, e);
            return Optional.empty();
        }
    }

    private boolean isFresh(Path file) throws IOException {
        Duration age = Duration.between(Files.getLastModifiedTime(file).toInstant(), clock.instant());
        return age.abs().compareTo(lifetime) < 0;
    }

    private Schema store(Path file, Schema schema) {
        try {
            Files.createDirectories(directory);
            // Only its owner can read a temporary file, and the move keeps that.
            Path draft = Files.createTempFile(directory, "schema", ".part");
            try {
                SchemaBytes.write(schema, Files.newOutputStream(draft));
                Files.setLastModifiedTime(draft, FileTime.from(clock.instant()));
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            removeAbandoned();
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "Cannot keep the schema in {0}: {1}", directory, e);
        }
        return schema;
    }

    /** Nothing else would remove the files of a tenant or version that is no longer used. */
    private void removeAbandoned() throws IOException {
        Instant oldest = clock.instant().minus(lifetime).minus(GRACE);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*.schema[0-9]*")) {
            for (Path file : files) {
                if (Files.getLastModifiedTime(file).toInstant().isBefore(oldest)) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
