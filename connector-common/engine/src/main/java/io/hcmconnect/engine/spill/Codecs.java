package io.hcmconnect.engine.spill;

import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The codecs of common types, and ways to combine them. */
public final class Codecs {
    private static final int OBJECT_OVERHEAD = 48;

    public static final Codec<Json> JSON = new Codec<>() {
        @Override
        public int weight(Json json) {
            return OBJECT_OVERHEAD + json.size();
        }

        @Override
        public void write(Json json, DataOutputStream out) throws IOException {
            out.writeInt(json.size());
            json.writeTo(out);
        }

        @Override
        public Json read(ByteBuffer in) {
            byte[] bytes = new byte[in.getInt()];
            in.get(bytes);
            return Json.wrap(bytes);
        }
    };

    public static final Codec<String> TEXT = new Codec<>() {
        @Override
        public int weight(String text) {
            return OBJECT_OVERHEAD + Character.BYTES * text.length();
        }

        @Override
        public void write(String text, DataOutputStream out) throws IOException {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }

        @Override
        public String read(ByteBuffer in) {
            byte[] bytes = new byte[in.getInt()];
            in.get(bytes);
            return new String(bytes, StandardCharsets.UTF_8);
        }
    };

    public static final Codec<Long> LONG = new Codec<>() {
        @Override
        public int weight(Long number) {
            return OBJECT_OVERHEAD;
        }

        @Override
        public void write(Long number, DataOutputStream out) throws IOException {
            out.writeLong(number);
        }

        @Override
        public Long read(ByteBuffer in) {
            return in.getLong();
        }
    };

    public static final Codec<ReadItem> READ_ITEM = new ReadItemCodec();
    public static final Codec<Document> DOCUMENT = READ_ITEM.map(Document.class::cast, document -> document);

    private Codecs() {}

    public static <T> Codec<List<T>> list(Codec<T> member) {
        return new Codec<>() {
            @Override
            public int weight(List<T> values) {
                return OBJECT_OVERHEAD
                        + values.stream().mapToInt(member::weight).sum();
            }

            @Override
            public void write(List<T> values, DataOutputStream out) throws IOException {
                out.writeInt(values.size());
                for (T value : values) {
                    member.write(value, out);
                }
            }

            @Override
            public List<T> read(ByteBuffer in) {
                List<T> values = new ArrayList<>();
                for (int left = in.getInt(); left > 0; left--) {
                    values.add(member.read(in));
                }
                return values;
            }
        };
    }

    public static <K, V> Codec<Map.Entry<K, V>> entry(Codec<K> key, Codec<V> value) {
        return new Codec<>() {
            @Override
            public int weight(Map.Entry<K, V> entry) {
                return key.weight(entry.getKey()) + value.weight(entry.getValue());
            }

            @Override
            public void write(Map.Entry<K, V> entry, DataOutputStream out) throws IOException {
                key.write(entry.getKey(), out);
                value.write(entry.getValue(), out);
            }

            @Override
            public Map.Entry<K, V> read(ByteBuffer in) {
                return Map.entry(key.read(in), value.read(in));
            }
        };
    }
}
