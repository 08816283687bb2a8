package io.hcmconnect.sync.state;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.engine.file.PrivateFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Locks that the operating system frees when their process dies: single bytes of an empty file beside the state file.
 * Closing any channel of a file drops all of the process's locks on it, so the process shares one channel.
 */
final class Locks implements AutoCloseable {
    private static final Map<Path, Locks> OPEN = new HashMap<>();

    private final Path file;
    private final FileChannel channel;
    private int users;

    private Locks(Path file) throws IOException {
        this.file = file;
        this.channel = FileChannel.open(file, StandardOpenOption.WRITE);
    }

    static Locks open(Path file) throws IOException {
        synchronized (OPEN) {
            Locks locks = OPEN.get(file);
            if (locks == null) {
                PrivateFile.create(file);
                locks = new Locks(file);
                OPEN.put(file, locks);
            }
            return locks.share();
        }
    }

    /** Adds a user, who must close it too. */
    Locks share() {
        synchronized (OPEN) {
            users++;
            return this;
        }
    }

    /** The right to run a feed, unless somebody has it. */
    Optional<FileLock> feed(long id) {
        return tryLock(2 * id);
    }

    /** A run's sign of life. It is apart from the feed's lock, so that asking after it never turns a new run away. */
    Optional<FileLock> run(long id) {
        return tryLock(2 * id + 1);
    }

    synchronized boolean isAlive(long run) {
        Optional<FileLock> free = run(run);
        free.ifPresent(this::release);
        return free.isEmpty();
    }

    void release(FileLock lock) {
        try {
            lock.release();
        } catch (IOException e) {
            throw FileFailure.writing(file, e);
        }
    }

    private Optional<FileLock> tryLock(long position) {
        try {
            return Optional.ofNullable(channel.tryLock(position, 1, false));
        } catch (OverlappingFileLockException heldByThisProcess) {
            return Optional.empty();
        } catch (IOException e) {
            throw FileFailure.writing(file, e);
        }
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(file);
                try {
                    channel.close();
                } catch (IOException e) {
                    throw FileFailure.writing(file, e);
                }
            }
        }
    }
}
