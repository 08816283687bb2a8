package io.hcmconnect.benchmarks.peers;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Calendar;
import org.apache.olingo.odata2.api.edm.EdmEntitySet;
import org.apache.olingo.odata2.api.ep.EntityProvider;
import org.apache.olingo.odata2.api.ep.EntityProviderReadProperties;
import org.apache.olingo.odata2.api.ep.entry.ODataEntry;
import org.apache.olingo.odata2.api.exception.ODataException;

/** Apache Olingo 2 with its validation off, and its maps into Jackson. */
public final class OlingoDecoder implements Decoder {
    private final EdmEntitySet entities;
    private final EntityProviderReadProperties lenient =
            EntityProviderReadProperties.init().isValidatingFacets(false).build();
    private final JsonLines json = new JsonLines(
            new ObjectMapper().registerModule(new SimpleModule().addSerializer(Calendar.class, new Iso())));

    /** Quicker than Jackson's own date format. */
    private static final class Iso extends JsonSerializer<Calendar> {
        @Override
        public void serialize(Calendar value, JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeString(value.toInstant().toString());
        }
    }

    public OlingoDecoder(Path metadata, String entity) throws IOException, ODataException {
        try (InputStream in = Files.newInputStream(metadata)) {
            entities = EntityProvider.readMetadata(in, false)
                    .getDefaultEntityContainer()
                    .getEntitySet(entity);
        }
    }

    @Override
    public void decode(InputStream page, OutputStream lines) throws IOException, ODataException {
        json.write(
                EntityProvider.readFeed("application/json", entities, page, lenient).getEntries().stream()
                        .map(ODataEntry::getProperties)
                        .toList(),
                lines);
    }
}
