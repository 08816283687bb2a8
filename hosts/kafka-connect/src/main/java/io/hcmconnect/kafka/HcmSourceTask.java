package io.hcmconnect.kafka;

import io.hcmconnect.engine.paging.Workers;
import io.hcmconnect.spi.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.apache.kafka.connect.source.TransactionContext;
import org.jspecify.annotations.Nullable;

/** Runs its sources one at a time on a thread of its own, since a read can block for longer than Connect waits. */
public final class HcmSourceTask extends SourceTask {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(4);

    private final Outlet outlet = new Outlet();
    private @Nullable Thread reader;
    private volatile @Nullable Throwable failure;

    @Override
    public String version() {
        return Plugin.VERSION;
    }

    @Override
    public void start(Map<String, String> properties) {
        Configuration configuration = new Configuration(properties);
        configuration.requireNoSkipping();
        List<Poller> pollers = configuration.sourceNames().stream()
                .map(name -> new Poller(
                        configuration.source(name), configuration.tenant(), outlet, context.offsetStorageReader()))
                .toList();
        Connection connection = configuration.open();
        reader = Workers.start(() -> read(connection, pollers));
    }

    private void read(Connection connection, List<Poller> pollers) {
        try (connection) {
            // Clears the interrupt, as logging out takes a request.
            while (!Thread.interrupted()) {
                Poller next = Collections.min(pollers, Comparator.comparing(Poller::due));
                Thread.sleep(
                        Math.max(0, Duration.between(Instant.now(), next.due()).toMillis()));
                next.run(connection);
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            failure = e;
        }
    }

    /** What was read before a failure is delivered before it. */
    @Override
    public List<SourceRecord> poll() throws InterruptedException {
        Throwable failed = failure;
        List<SourceRecord> batch = outlet.take(record -> Topics.status(record).isPresent());
        if (!batch.isEmpty()) {
            Topics.status(batch.get(batch.size() - 1)).ifPresent(this::endTransaction);
        } else if (failed != null) {
            throw failed instanceof ConnectException known ? known : new ConnectException(failed);
        }
        return batch;
    }

    /** Only under {@code transaction.boundary=connector}. It takes effect after the batch. */
    private void endTransaction(Topics.Status status) {
        TransactionContext transactions = context.transactionContext();
        if (transactions != null && status == Topics.Status.FAILED) {
            transactions.abortTransaction();
        } else if (transactions != null) {
            transactions.commitTransaction();
        }
    }

    @Override
    public void stop() {
        if (reader != null) {
            reader.interrupt();
            try {
                reader.join(TIME_TO_STOP.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
