package io.hcmconnect.engine.file;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A file's name as a person wrote it in another file, perhaps on another system. */
public final class FileName {
    private static final Pattern ON_A_WINDOWS_DRIVE = Pattern.compile("[A-Za-z]:[/\\\\]|\\\\\\\\");

    private FileName() {}

    /**
     * A backslash parts folders on every system.
     *
     * @throws IllegalArgumentException with a phrase for what is needed in its place
     */
    public static Path resolve(Path folder, String name) {
        if (name.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(
                    "a file's name without control characters (in double quotes, a backslash makes one: use single quotes)");
        } else if (File.separatorChar == '/' && ON_A_WINDOWS_DRIVE.matcher(name).lookingAt()) {
            throw new IllegalArgumentException("a path on this machine, which has no Windows drives");
        } else if (name.startsWith("~/")) {
            throw new IllegalArgumentException("a path with the home folder written out in place of ~");
        }
        try {
            return folder.resolve(name.replace('\\', '/'));
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException("a file's name (" + e.getReason() + ")", e);
        }
    }
}
