package io.hcmconnect.engine.write;

import io.hcmconnect.engine.spill.Codec;
import io.hcmconnect.engine.spill.Codecs;
import io.hcmconnect.spi.Json;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Supplier;

/**
 * A checked row that waits for its turn. It is serialised only if it goes to disk, and is then parsed once.
 *
 * @param weight as in {@link Codec#weight}
 */
record WaitingRow(int weight, Supplier<CheckedRow> row, Supplier<Json> stored) {
    private static final int TREE_OVERHEAD = 300;
    private static final int TREE_BYTES_PER_BYTE = 3;

    static final Codec<WaitingRow> CODEC = new Codec<>() {
        @Override
        public int weight(WaitingRow waiting) {
            return waiting.weight();
        }

        @Override
        public void write(WaitingRow waiting, DataOutputStream out) throws IOException {
            Codecs.JSON.write(waiting.stored().get(), out);
        }

        @Override
        public WaitingRow read(ByteBuffer in) {
            Json stored = Codecs.JSON.read(in);
            return new WaitingRow(Codecs.JSON.weight(stored), () -> CheckedRow.of(stored), () -> stored);
        }
    };

    static WaitingRow of(CheckedRow row) {
        return new WaitingRow(
                TREE_OVERHEAD + TREE_BYTES_PER_BYTE * row.row().given().size(), () -> row, row::toJson);
    }
}
