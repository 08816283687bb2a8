package io.hcmconnect.engine.paging;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.spi.SupportedFor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The threads that read ahead. An interrupt also ends a socket read on them, which Java's own does not. */
@SupportedFor(CONNECTORS)
public final class BackgroundThreads {
    private static final AtomicInteger COUNT = new AtomicInteger();

    /** Undoes {@link #onCancel}. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    private static final class Worker extends Thread {
        private final List<Runnable> aborts = new CopyOnWriteArrayList<>();

        Worker(Runnable work) {
            super(work, "hcm-worker-" + COUNT.incrementAndGet());
        }

        @Override
        public void interrupt() {
            super.interrupt();
            // A thread that interrupts itself is only restoring its flag, which the JDK does while it loads a class. An
            // abort at that point could need the same class, and so define it twice.
            if (!equals(currentThread())) {
                aborts.forEach(Runnable::run);
            }
        }
    }

    private BackgroundThreads() {}

    /** Starts a daemon thread with the connector's own context class loader. */
    public static Thread start(Runnable work) {
        Thread worker = create(work);
        worker.start();
        return worker;
    }

    /** The same for a pool, which starts its threads itself. */
    public static Thread create(Runnable work) {
        Worker worker = new Worker(work);
        worker.setDaemon(true);
        worker.setContextClassLoader(BackgroundThreads.class.getClassLoader());
        return worker;
    }

    /**
     * Has {@code abort} run when another thread interrupts the current one, or now if it already is. It may run twice. On a
     * thread that was not started here, a later interrupt goes unseen.
     */
    public static Registration onCancel(Runnable abort) {
        List<Runnable> aborts = Thread.currentThread() instanceof Worker worker ? worker.aborts : new ArrayList<>();
        aborts.add(abort);
        if (Thread.currentThread().isInterrupted()) {
            abort.run();
        }
        return () -> aborts.remove(abort);
    }

    /** Throws a worker's failure on the thread that waited for it. An {@link Error} stays one. It never returns. */
    public static RuntimeException rethrow(@Nullable Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        throw failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
    }
}
