package io.hcmconnect.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Finds what one piece of work has left behind, while others run beside it. */
final class Leftovers {
    private static final Duration BOUND = Duration.ofMinutes(3);
    private static final Duration TO_WIND_DOWN = Duration.ofSeconds(20);

    /** A thread joins the group of the one that starts it. */
    private final ThreadGroup threads = new ThreadGroup("watched");

    /** Fails if the work does not end. */
    <T> T watch(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(threads, task, "caller").start();
        try {
            return task.get(BOUND.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException | InterruptedException e) {
            task.cancel(true);
            throw new AssertionError("It did not end.", e);
        } catch (ExecutionException e) {
            throw new AssertionError("It threw " + e.getCause(), e);
        }
    }

    void areNone(Tenant tenant, Strike strike) {
        noThreads();
        eventually(() -> tenant.server().openConnections() == 0);
        assertThat(tenant.server().openConnections()).as("connections left").isZero();
        if (tenant instanceof SuccessFactorsTenant successFactors) {
            // No client can end what it was never told of, or while the service will not listen.
            int struck = tenant.faults().injected();
            int unknownLogins = strike.kinds().test("login") ? struck : 0;
            boolean forGood = strike.lasting() || strike.name().startsWith("a redirect");
            int refusedLogouts = strike.kinds().test("logout") && forGood ? 1 : 0;
            assertThat(successFactors.sfapi().sessions().open())
                    .as("logins left")
                    .isLessThanOrEqualTo(unknownLogins + refusedLogouts);
            assertThat(successFactors.sfapi().jobs().active())
                    .as("report jobs left")
                    .isLessThanOrEqualTo(strike.kinds().test("submitQueryJob") ? struck : 0);
        }
    }

    void noThreads() {
        eventually(() -> alive().isEmpty());
        assertThat(alive()).as("threads left").isEmpty();
    }

    /** Java's common pool belongs to the process. */
    private List<Thread> alive() {
        Thread[] found = new Thread[64];
        return Stream.of(found)
                .limit(threads.enumerate(found))
                .filter(thread -> !(thread instanceof ForkJoinWorkerThread))
                .toList();
    }

    /** The temporary files of the whole process. They have no name once they are open, so only Linux shows them. */
    static List<String> temporaryFiles() {
        Path descriptors = Path.of("/proc/self/fd");
        try (Stream<Path> open = Files.isDirectory(descriptors) ? Files.list(descriptors) : Stream.empty()) {
            return open.flatMap(Leftovers::target)
                    .filter(name -> name.contains(".spool"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<String> target(Path descriptor) {
        try {
            return Stream.of(Files.readSymbolicLink(descriptor).toString());
        } catch (IOException closedMeanwhile) {
            return Stream.empty();
        }
    }

    private static void eventually(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TO_WIND_DOWN.toNanos();
        while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
    }
}
