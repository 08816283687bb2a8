package io.hcmconnect.flows.destination;

import io.hcmconnect.engine.spill.TempFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a file's text in a private temporary file, so that its first and last lines can be shown. */
final class FileExcerpt implements AutoCloseable {
    /** Enough for a trailer, and for the end of the element around it. */
    private static final int LAST_LINES = 2;

    private final FileChannel file = TempFiles.open();
    private final Charset charset;
    private long rows;

    FileExcerpt(Charset charset) throws IOException {
        this.charset = charset;
    }

    OutputStream stream() {
        return Channels.newOutputStream(file);
    }

    void countRow() {
        rows++;
    }

    long rows() {
        return rows;
    }

    /** A row can take several lines, so the first rows are taken to have their share of them. */
    String read(int shownRows, boolean withEnd) throws IOException {
        long all = lines().count();
        long head = rows <= shownRows ? all : all * shownRows / rows + 1;
        long tail = withEnd ? LAST_LINES : 0;
        if (head + tail >= all) {
            return text(lines());
        }
        return text(lines().limit(head))
                + String.format(Locale.ROOT, "[%,d more lines]\n", all - head - tail)
                + text(lines().skip(all - tail));
    }

    private Stream<String> lines() throws IOException {
        return new BufferedReader(new InputStreamReader(Channels.newInputStream(file.position(0)), charset)).lines();
    }

    private static String text(Stream<String> lines) {
        return lines.map(line -> line + "\n").collect(Collectors.joining());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
