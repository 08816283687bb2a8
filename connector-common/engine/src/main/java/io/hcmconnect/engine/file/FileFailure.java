package io.hcmconnect.engine.file;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.SupportedFor;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts the failure of a file into words. */
@SupportedFor(CONNECTORS)
public final class FileFailure {
    private FileFailure() {}

    /** A clause without the file's name. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof CharacterCodingException) {
            return "it is not UTF-8 text; save it as UTF-8";
        } else if (failure instanceof FileSystemException known && known.getReason() != null) {
            return known.getReason();
        }
        return String.valueOf(failure.getMessage());
    }

    /** What to throw when a file that the user named, or its folder, cannot be read. */
    public static ConnectorException badInput(Object file, IOException cause) {
        return ConnectorException.invalid(cannotRead(file, cause));
    }

    /** What to throw when stored data cannot be read. */
    public static ConnectorException reading(Object file, IOException cause) {
        return new ConnectorException(ConnectorException.Kind.STORAGE, cannotRead(file, cause), cause);
    }

    /** What to throw when output cannot be written. */
    public static ConnectorException writing(Object target, IOException cause) {
        return new ConnectorException(
                ConnectorException.Kind.STORAGE, "Cannot write %s: %s.".formatted(target, reason(cause)), cause);
    }

    private static String cannotRead(Object file, IOException cause) {
        return "Cannot read %s: %s.".formatted(file, reason(cause));
    }
}
