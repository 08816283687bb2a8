package io.hcmconnect.engine.account;

import io.hcmconnect.engine.paging.BackgroundThreads;
import io.hcmconnect.engine.write.Row;
import io.hcmconnect.spi.ConnectorException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Processes the rows of one batch in parallel. A row waits for each earlier row whose claims conflict with it. */
final class Lanes {
    /**
     * @param claims what the row may change, such as its own account and the names that it could take
     * @param needs what it only looks at, such as its manager's account. Rows that need the same can go together.
     */
    record Task(Row row, Set<String> claims, Set<String> needs) {}

    /** The tasks that have not ended, in their order. */
    private final List<Task> open;

    private final Set<Long> started = new HashSet<>();
    private final Consumer<Row> work;
    private @Nullable Throwable failure;

    private Lanes(List<Task> tasks, Consumer<Row> work) {
        this.open = new ArrayList<>(tasks);
        this.work = work;
    }

    /** After a failure no further task starts. The failure is thrown once the running tasks have ended. */
    static void run(List<Task> tasks, int count, Consumer<Row> work) {
        if (count == 1 || tasks.size() == 1) {
            tasks.forEach(task -> work.accept(task.row()));
            return;
        }
        Lanes lanes = new Lanes(tasks, work);
        join(Stream.generate(() -> BackgroundThreads.start(lanes::work))
                .limit(Math.min(count, tasks.size()))
                .toList());
        lanes.throwAnyFailure();
    }

    /** An interrupt is passed on to the lanes, none of which may outlive its batch. */
    private static void join(List<Thread> threads) {
        boolean interrupted = false;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                    threads.forEach(Thread::interrupt);
                }
            }
        }
        if (interrupted) {
            throw ConnectorException.interrupted(new InterruptedException());
        }
    }

    private void work() {
        try {
            for (Task task = next(); task != null; task = next()) {
                work.accept(task.row());
                end(task);
            }
        } catch (Throwable e) {
            fail(e);
        }
    }

    private synchronized @Nullable Task next() throws InterruptedException {
        while (failure == null && started.size() < open.size()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Set<String> claimed = new HashSet<>();
            for (Task task : open) {
                if (Collections.disjoint(claimed, task.claims())
                        && Collections.disjoint(claimed, task.needs())
                        && started.add(task.row().index())) {
                    return task;
                }
                claimed.addAll(task.claims());
            }
            wait();
        }
        return null;
    }

    private synchronized void end(Task task) {
        open.removeIf(each -> each.row().index() == task.row().index());
        started.remove(task.row().index());
        notifyAll();
    }

    private synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        notifyAll();
    }

    private synchronized void throwAnyFailure() {
        if (failure != null) {
            throw BackgroundThreads.rethrow(failure);
        }
    }
}
