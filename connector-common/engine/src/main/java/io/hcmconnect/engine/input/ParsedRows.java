package io.hcmconnect.engine.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.hcmconnect.engine.paging.Pulled;
import io.hcmconnect.spi.ConnectorException;
import java.io.BufferedReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One pass of a parser over a file, which is open from the first pull until the last. */
abstract class ParsedRows<P extends JsonParser> extends Pulled<Syntax.Raw> {
    private final InputText text;
    private @Nullable BufferedReader reader;
    private @Nullable P parser;

    ParsedRows(InputText text) {
        this.text = text;
    }

    abstract P parser(BufferedReader reader) throws IOException;

    abstract Syntax.@Nullable Raw next(P parser) throws IOException;

    abstract ConnectorException malformed(JsonProcessingException cause);

    @Override
    protected final Syntax.@Nullable Raw pull() {
        try {
            if (parser == null) {
                reader = text.open();
                parser = parser(reader);
            }
            return next(parser);
        } catch (JsonProcessingException e) {
            throw malformed(e);
        } catch (IOException e) {
            throw text.unreadable(e);
        }
    }

    @Override
    protected final void release() {
        try {
            if (reader != null) {
                reader.close();
            }
        } catch (IOException e) {
            throw text.unreadable(e);
        }
    }
}
