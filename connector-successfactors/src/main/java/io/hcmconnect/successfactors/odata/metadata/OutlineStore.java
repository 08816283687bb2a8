package io.hcmconnect.successfactors.odata.metadata;

import io.hcmconnect.engine.file.DownloadCache;
import io.hcmconnect.engine.json.JsonTrees;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Keeps a tenant's entities, without their properties, from one run to the next.
 *
 * @param account tells tenants and users apart; a host serves many
 */
public record OutlineStore(DownloadCache files, String account) {
    /** Rises when {@link Entity} or {@link Navigation} changes. */
    private static final int VERSION = 1;

    private record Kept(Map<String, Entity> entities) {}

    /** Compressed for the checksum as much as for the size. */
    private static final class GzippedJson implements DownloadCache.Format<Kept> {
        @Override
        public Kept read(InputStream in) throws IOException {
            try (InputStream json = new GZIPInputStream(in)) {
                return JsonTrees.mapper().readValue(json.readAllBytes(), Kept.class);
            }
        }

        @Override
        public void write(Kept outline, OutputStream out) throws IOException {
            try (OutputStream json = new GZIPOutputStream(out)) {
                JsonTrees.mapper().writeValue(json, outline);
            }
        }
    }

    Map<String, Entity> get(Supplier<Map<String, Entity>> download) {
        return files.get("outline " + VERSION + " " + account, new GzippedJson(), () -> new Kept(download.get()))
                .entities();
    }
}
