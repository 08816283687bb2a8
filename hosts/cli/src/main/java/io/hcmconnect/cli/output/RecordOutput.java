package io.hcmconnect.cli.output;

import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.flows.pgp.PgpWriter;
import io.hcmconnect.formats.output.OutputFile;
import io.hcmconnect.formats.output.RecordWriter;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Document;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Records on their way to standard output, or to a file that appears only on {@link #complete}. */
public final class RecordOutput implements AutoCloseable {
    private final Optional<OutputFile> file;
    private final Optional<PgpWriter.Message> message;
    private final RecordWriter writer;
    private final boolean streamsToScreen;

    private RecordOutput(
            Optional<OutputFile> file,
            Optional<PgpWriter.Message> message,
            RecordWriter writer,
            boolean streamsToScreen) {
        this.message = message;
        this.file = file;
        this.writer = writer;
        this.streamsToScreen = streamsToScreen;
    }

    static RecordOutput open(
            Terminal terminal,
            Optional<Path> path,
            Optional<PgpWriter> pgp,
            Layout layout,
            Structure shape,
            List<String> select) {
        Optional<OutputFile> file = path.map(OutputFile::create);
        try {
            OutputStream out = file.map(OutputFile::stream).orElse(terminal.out());
            Optional<PgpWriter.Message> message = pgp.map(keys -> start(keys, path, out));
            RecordWriter writer = RecordWriter.open(layout, shape, select, message.isPresent() ? message.get() : out);
            return new RecordOutput(
                    file, message, writer, file.isEmpty() && terminal.outIsScreen() && layout.format() != Format.TABLE);
        } catch (RuntimeException e) {
            file.ifPresent(OutputFile::close);
            throw e;
        }
    }

    private static PgpWriter.Message start(PgpWriter pgp, Optional<Path> path, OutputStream out) {
        try {
            return pgp.open(path.map(Path::toString).orElse(""), out);
        } catch (IOException e) {
            throw FileFailure.writing("the output", e);
        }
    }

    /** Whether records go straight to the screen, where a status line would get in among them. */
    boolean streamsToScreen() {
        return streamsToScreen;
    }

    public void write(Document document) {
        writer.write(document);
    }

    public void complete() {
        writer.finish();
        try {
            if (message.isPresent()) {
                message.get().finish();
            }
        } catch (IOException e) {
            throw FileFailure.writing("the output", e);
        }
        file.ifPresent(OutputFile::commit);
    }

    @Override
    public void close() {
        try {
            writer.close();
        } finally {
            file.ifPresent(OutputFile::close);
        }
    }
}
