package io.hcmconnect.benchmarks.peers;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.IOException;
import java.io.OutputStream;

/** How every peer writes its records: through one generator a page, which is not flushed between them. */
final class JsonLines {
    private final ObjectWriter writer;

    JsonLines(ObjectMapper mapper) {
        writer = mapper.writer()
                .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
    }

    void write(Iterable<?> records, OutputStream out) throws IOException {
        try (JsonGenerator generator = writer.createGenerator(out).setRootValueSeparator(null)) {
            for (Object record : records) {
                writer.writeValue(generator, record);
                generator.writeRaw('\n');
            }
        }
    }
}
