package io.hcmconnect.flows.source;

import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.pgp.PgpReader;
import io.hcmconnect.formats.input.InputRow;
import io.hcmconnect.formats.input.InputTable;
import io.hcmconnect.formats.input.StreamCopy;
import io.hcmconnect.spi.result.Results;
import java.util.Optional;

/** A private, nameless copy of a source file. It is decrypted, verified and well-formed before any row is used. */
final class SourceFile implements AutoCloseable {
    private final StreamCopy copy;
    private final InputTable table;

    SourceFile(SourceSpec.File spec, FileStore store, String path, Optional<PgpReader> pgp) {
        StreamCopy fetched = StreamCopy.filledBy(out -> store.get(path, out));
        copy = pgp.map(keys -> {
                    try (fetched) {
                        return keys.plainCopy(path, fetched);
                    }
                })
                .orElse(fetched);
        try {
            table = InputTable.openUnattended(path, copy, spec.columns(), spec.reading());
        } catch (RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    Results<InputRow> rows() {
        return table.rows();
    }

    @Override
    public void close() {
        copy.close();
    }
}
