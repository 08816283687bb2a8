package io.hcmconnect.cli.write;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.file.PrivateFile;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.pgp.PgpKey;
import io.hcmconnect.flows.pgp.PgpNames;
import io.hcmconnect.flows.pgp.PgpWriter;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Where the rows that were not applied go. It is a new file, private to its owner, and is made before anything is sent
 * so that those rows are sure of a place. It is removed again if it stays empty.
 *
 * @param ownKeys those that decrypted the input. Its rows are encrypted to them again, and never lie beside it as plain text.
 */
record RejectsFile(Path path, List<PgpKey> ownKeys) implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("(?s)(.*?)(?:\\.rejected(?:-\\d+)?)?(\\.[^.]*)?\\z");

    static RejectsFile named(Path path, List<PgpKey> ownKeys) {
        if (ownKeys.isEmpty() && PgpNames.promisesPgp(path.toString())) {
            throw ConnectorException.invalid(
                    "Only the rows of an encrypted input are encrypted. Give --rejected another name.");
        } else if (!create(path)) {
            throw ConnectorException.invalid(path + " exists, and is never overwritten. Give --rejected another name.");
        }
        return new RejectsFile(path, ownKeys);
    }

    /** For {@code a.csv}, the first of {@code a.rejected.csv}, {@code a.rejected-2.csv} and so on that is free. A workbook's are CSV. */
    static RejectsFile beside(Path input, List<PgpKey> ownKeys) {
        String name = PgpNames.plain(input.getFileName().toString()).replaceFirst("(?i)\\.xls[xm]$", ".csv");
        String ending = ownKeys.isEmpty() ? "" : ".pgp";
        for (int number = 1; ; number++) {
            String mark = number == 1 ? ".rejected" : ".rejected-" + number;
            Path path = input.resolveSibling(NAME.matcher(name).replaceFirst("$1" + mark + "$2" + ending));
            if (create(path)) {
                return new RejectsFile(path, ownKeys);
            }
        }
    }

    private static boolean create(Path path) {
        try {
            return PrivateFile.create(path);
        } catch (IOException e) {
            throw ConnectorException.invalid("Cannot make %s for the rows that fail: %s. Give --rejected another place."
                    .formatted(path, FileFailure.reason(e)));
        }
    }

    void write(FileStore.Content rows) {
        try (OutputStream out = Files.newOutputStream(path)) {
            if (ownKeys.isEmpty()) {
                rows.writeTo(out);
            } else {
                PgpWriter.Message message = new PgpWriter(
                                ownKeys, Optional.empty(), PgpNames.isArmored(path.toString()), Instant.now())
                        .open(path.toString(), out);
                rows.writeTo(message);
                message.finish();
            }
        } catch (IOException e) {
            throw FileFailure.writing(path, e);
        }
    }

    /** Empties it, so that it is removed. */
    void discard() {
        try {
            Files.write(path, new byte[0]);
        } catch (IOException e) {
            throw FileFailure.writing(path, e);
        }
    }

    @Override
    public void close() {
        try {
            if (Files.size(path) == 0) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw FileFailure.writing(path, e);
        }
    }
}
