package io.hcmconnect.engine.spill;

import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** A read item as it lies in a spool's file. */
final class ItemBytes {
    private static final int DOCUMENT = 0;
    private static final int REJECTED = 1;
    private static final int NOTICE = 2;
    private static final int OBJECT_OVERHEAD = 200;

    private ItemBytes() {}

    /** Roughly what it takes on the heap. */
    static int weight(ReadItem item) {
        return OBJECT_OVERHEAD
                + (item instanceof Document document ? document.json().size() : OBJECT_OVERHEAD);
    }

    static void write(ReadItem item, DataOutputStream out) throws IOException {
        if (item instanceof Document document) {
            write(DOCUMENT, document.key(), document.json(), out);
        } else if (item instanceof Rejected rejected) {
            write(REJECTED, rejected.key(), Json.of(rejected.reason()), out);
        } else if (item instanceof Notice notice) {
            write(NOTICE, notice.key(), Json.of(notice.message()), out);
        }
    }

    private static void write(int kind, Optional<String> key, Json body, DataOutputStream out) throws IOException {
        byte[] keyBytes = key.orElse("").getBytes(StandardCharsets.UTF_8);
        out.writeByte(kind);
        out.writeInt(key.isPresent() ? keyBytes.length : -1);
        out.write(keyBytes);
        out.writeInt(body.size());
        body.writeTo(out);
    }

    static ReadItem read(ByteBuffer in) {
        int kind = in.get();
        int keyLength = in.getInt();
        Optional<String> key = keyLength < 0 ? Optional.empty() : Optional.of(text(bytes(in, keyLength)));
        byte[] body = bytes(in, in.getInt());
        return switch (kind) {
            case DOCUMENT -> new Document(key, Json.wrap(body));
            case REJECTED -> new Rejected(key, text(body));
            default -> new Notice(key, text(body));
        };
    }

    private static byte[] bytes(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
