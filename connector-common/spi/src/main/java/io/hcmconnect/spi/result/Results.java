package io.hcmconnect.spi.result;

import io.hcmconnect.spi.ConnectorException;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Items that one thread pulls, in memory that does not grow with their number. Whoever gets one closes it, which stops
 * the work behind it. {@code hasNext} may block, and may throw a {@link ConnectorException}.
 */
public interface Results<T> extends Iterator<T>, AutoCloseable {
    /** How many records to expect in all, once the service has said. For progress only. */
    default OptionalLong expected() {
        return OptionalLong.empty();
    }

    /** Closing twice is harmless. */
    @Override
    void close();

    /** Closing the stream closes these results. */
    default Stream<T> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
                .onClose(this::close);
    }

    /** Reads to the end and closes. */
    default List<T> toList() {
        try (Stream<T> items = stream()) {
            return items.toList();
        }
    }
}
