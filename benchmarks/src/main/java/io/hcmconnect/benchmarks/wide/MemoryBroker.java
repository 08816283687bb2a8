package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.kafka.Broker;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Stands in for a cluster. It has the ledger's topic, compacted, and Connect's offset. */
final class MemoryBroker implements Broker {
    private final Map<String, String> ledger = new LinkedHashMap<>();
    private volatile Optional<Map<String, Object>> offset = Optional.empty();

    Optional<Map<String, Object>> offset() {
        return offset;
    }

    void store(Map<String, ?> newOffset) {
        offset = Optional.of(new HashMap<>(newOffset));
    }

    synchronized void clear() {
        ledger.clear();
        offset = Optional.empty();
    }

    @Override
    public void claim(String topic) {}

    @Override
    public synchronized void append(Stream<ProducerRecord<String, String>> records) {
        records.forEach(record -> ledger.compute(record.key(), (key, old) -> record.value()));
    }

    @Override
    public synchronized boolean read(String topic, Consumer<ConsumerRecord<String, String>> consumer) {
        if (!topic.endsWith(".ledger")) {
            return false;
        }
        ledger.forEach((key, value) -> consumer.accept(new ConsumerRecord<>(topic, 0, 0, key, value)));
        return true;
    }

    @Override
    public void close() {}
}
