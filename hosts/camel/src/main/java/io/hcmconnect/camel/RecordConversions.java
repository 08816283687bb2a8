package io.hcmconnect.camel;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.function.Function;
import org.apache.camel.spi.TypeConverterRegistry;
import org.apache.camel.support.SimpleTypeConverter;

/** Turns {@link Records} into JSON Lines for a step that wants bytes or text, such as a file or an HTTP call. */
final class RecordConversions {
    private RecordConversions() {}

    static void register(TypeConverterRegistry registry) {
        add(registry, InputStream.class, RecordConversions::stream);
        add(registry, String.class, RecordConversions::text);
        add(registry, byte[].class, records -> text(records).getBytes(StandardCharsets.UTF_8));
    }

    private static <T> void add(TypeConverterRegistry registry, Class<T> type, Function<Records, T> conversion) {
        registry.addTypeConverter(
                type,
                Records.class,
                new SimpleTypeConverter(false, (to, exchange, value) -> conversion.apply((Records) value)));
    }

    private static String text(Records records) {
        StringBuilder lines = new StringBuilder();
        records.forEach(record -> lines.append(record).append('\n'));
        return lines.toString();
    }

    /** Not a SequenceInputStream, which reads all that is left when it is closed. */
    private static InputStream stream(Records records) {
        Iterator<String> lines = records.iterator();
        return new InputStream() {
            private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

            @Override
            public int read() {
                return current().read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return length == 0 ? 0 : current().read(bytes, offset, length);
            }

            private ByteArrayInputStream current() {
                if (line.available() == 0 && lines.hasNext()) {
                    line = new ByteArrayInputStream((lines.next() + "\n").getBytes(StandardCharsets.UTF_8));
                }
                return line;
            }
        };
    }
}
