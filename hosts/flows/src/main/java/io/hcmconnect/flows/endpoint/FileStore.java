package io.hcmconnect.flows.endpoint;

import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Somewhere to get and put whole files. */
public interface FileStore extends FileSink, AutoCloseable {
    /** A file as its folder lists it. */
    record Listed(String name, long size, Instant modified) {}

    /** Writes a file's bytes, and leaves the stream open. */
    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Something that is ready, and that its receiver does not see yet. */
    @FunctionalInterface
    interface Draft extends AutoCloseable {
        /** For a run that has nothing to send. */
        Draft NOTHING = () -> {};

        void commit();

        /** Where a file lies until its commit, as {@link FileStore#has} takes it. */
        default Optional<String> temporaryPath() {
            return Optional.empty();
        }

        /** Where it lies afterwards. */
        default Optional<String> path() {
            return Optional.empty();
        }

        /** Removes it, unless it was committed. */
        @Override
        default void close() {}
    }

    /** @throws ConnectorException of kind {@code INVALID} if this store would refuse the path. It sends nothing. */
    default void check(String path) {}

    /** Why no file can be put at the path, as far as that shows without writing. Whether one is there is not asked. */
    Optional<String> whyNotWritable(String path);

    void get(String path, OutputStream out);

    /** Whether there is a file at a path that one of this store's drafts gave, in this run or an earlier one. */
    boolean has(String draftPath);

    /**
     * The plain files of a folder.
     *
     * @param folder empty, or with a slash at its end
     */
    List<Listed> list(String folder);

    boolean exists(String path);

    /** Makes the new place's folder if it is missing, and replaces nothing. */
    void move(String from, String to);

    @Override
    default void close() {}

    static ConnectorException taken(Object file) {
        return new ConnectorException(
                ConnectorException.Kind.STORAGE,
                file
                        + " already exists, and may not have been collected. Put {run} in its name. Only a file of whole records can be replaced, with 'overwrite: true'.");
    }

    static ConnectorException stillBeingWritten(String file) {
        return new ConnectorException(
                ConnectorException.Kind.INCOMPLETE,
                file + " changed while it was being read. Run the flow again once the file is complete.");
    }
}
