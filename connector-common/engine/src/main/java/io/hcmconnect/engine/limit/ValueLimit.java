package io.hcmconnect.engine.limit;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How many values one input may hold. A {@link HeapLimit} on bytes is not enough: the three bytes of <code>{},</code>
 * take about a hundred once parsed, and are then copied.
 */
public enum ValueLimit {
    /** The values of a list, which a filter holds in several forms. */
    LIST(400),
    /** The objects, arrays and single values of one JSON row. */
    ROW(1000),
    /** The values of an operation's input, where each also becomes part of a DOM. */
    REQUEST(4000);

    private final int heapBytesEach;
    private final long most;

    ValueLimit(int heapBytesEach) {
        this.heapBytesEach = heapBytesEach;
        this.most = Runtime.getRuntime().maxMemory() / heapBytesEach;
    }

    /**
     * @param subject what holds the values, as the start of a sentence
     * @throws ConnectorException of kind {@code INVALID} if they are too many
     */
    public void check(long values, String subject) {
        if (values > most) {
            throw ConnectorException.invalid(String.format(
                    Locale.ROOT,
                    "%s is past the limit of %,d values (one for each %,d bytes of heap). Split it, or allow more heap.",
                    subject,
                    most,
                    heapBytesEach));
        }
    }

    /**
     * Wraps a parser so that it fails, as {@link #check} does, on one value too many. Closing the wrapper closes the
     * parser.
     */
    public JsonParser counting(JsonParser parser, String subject) {
        return new JsonParserDelegate(parser) {
            private long values;

            @Override
            public @Nullable JsonToken nextToken() throws IOException {
                JsonToken token = super.nextToken();
                if (token != null && (token.isStructStart() || token.isScalarValue())) {
                    check(++values, subject);
                }
                return token;
            }
        };
    }
}
