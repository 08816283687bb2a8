package io.hcmconnect.successfactors.cache;

import io.hcmconnect.engine.cache.DownloadCache;
import io.hcmconnect.engine.json.JsonTrees;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Keeps metadata that runs to megabytes from one run to the next.
 *
 * @param account tells tenants and users apart; a host serves many
 */
public record MetadataStore(DownloadCache files, String account) {
    /** Compressed for the checksum as much as for the size. */
    private record GzippedJson<T>(Class<T> type) implements DownloadCache.Format<T> {
        @Override
        public T read(InputStream in) throws IOException {
            try (InputStream json = new GZIPInputStream(in)) {
                return JsonTrees.mapper().readValue(json.readAllBytes(), type);
            }
        }

        @Override
        public void write(T value, OutputStream out) throws IOException {
            try (OutputStream json = new GZIPOutputStream(out)) {
                JsonTrees.mapper().writeValue(json, value);
            }
        }
    }

    /** @param name includes a version, which rises when the type changes */
    public <T extends Record> T get(String name, Class<T> type, Supplier<T> download) {
        return files.get(name + " " + account, new GzippedJson<>(type), download);
    }
}
