package io.hcmconnect.kafka;

import io.hcmconnect.spi.ConnectorException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.kafka.connect.source.SourceRecord;

/** Carries records from a task's reading thread to Connect's, in order. The reader waits while it is full. */
final class Outlet {
    private static final int CAPACITY = 500;

    private final BlockingQueue<SourceRecord> queue = new ArrayBlockingQueue<>(CAPACITY);

    void put(SourceRecord record) {
        try {
            queue.put(record);
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
    }

    /**
     * What is ready, or nothing after a short wait: Connect commits offsets and stops a task only between polls.
     *
     * @param last says that a record must be the last of its batch
     */
    List<SourceRecord> take(Predicate<SourceRecord> last) throws InterruptedException {
        List<SourceRecord> batch = new ArrayList<>();
        for (SourceRecord record = queue.poll(200, TimeUnit.MILLISECONDS); record != null; record = queue.poll()) {
            batch.add(record);
            if (last.test(record) || batch.size() == CAPACITY) {
                break;
            }
        }
        return batch;
    }
}
