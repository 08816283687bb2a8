package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.formats.connection.FlatSettings;
import io.hcmconnect.kafka.HcmSourceTask;
import io.hcmconnect.spi.Json;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.jspecify.annotations.Nullable;

/** Polls the source task as a worker does, and converts each key and value. A file stands in for the topic. */
final class KafkaHost implements Host {
    private static final String TOPIC = "records";

    /** Outlasts each task, for one that restarts. */
    private static final MemoryBroker BROKER = new MemoryBroker();

    private final Map<String, String> properties =
            new HashMap<>(Map.of("sources", Site.NAME, "ledger.bootstrap.servers", "unused"));
    private final JsonConverter converter = new JsonConverter();
    private final SourceTask task = new HcmSourceTask(settings -> BROKER);
    private final Site site;

    KafkaHost(Site site) {
        this.site = site;
        converter.configure(Map.of("schemas.enable", false), false);
        task.initialize(new StoredOffset());
    }

    @Override
    public void read(Job.Read job) throws IOException, InterruptedException {
        BROKER.clear();
        job.clauses().forEach(this::set);
        set("mode", "query");
        publish(job.object());
    }

    @Override
    public void watch(Job.Watch job) throws IOException, InterruptedException {
        if (job.kind() != Job.Watch.Kind.RESTART) {
            BROKER.clear();
        }
        set("select", job.select());
        job.since().ifPresent(moment -> set("since", moment.toString()));
        publish(job.object());
    }

    private void set(String name, String value) {
        properties.put("source." + Site.NAME + "." + name, value);
    }

    private void publish(String object) throws IOException, InterruptedException {
        set("object", object);
        set("topic", TOPIC);
        FlatSettings.read(site.connection(), Environment.SYSTEM)
                .forEach((name, value) -> properties.put("connection." + name, value));
        task.start(properties);
        try (LineFile output = new LineFile(site.output())) {
            while (true) {
                for (SourceRecord record : task.poll()) {
                    converter.fromConnectData(record.topic(), record.keySchema(), record.key());
                    byte[] value = converter.fromConnectData(record.topic(), record.valueSchema(), record.value());
                    if (record.topic().equals(TOPIC)) {
                        output.add(value);
                        task.commitRecord(record, null);
                    } else if (endsRun(record)) {
                        BROKER.store(record.sourceOffset());
                        return;
                    }
                }
            }
        }
    }

    private static boolean endsRun(SourceRecord receipt) throws IOException {
        String status =
                JsonTrees.read(Json.of((String) receipt.value())).path("status").asText();
        if (status.equals("started")) {
            return false;
        } else if (!status.equals("complete")) {
            throw new IOException(receipt.topic() + " got " + receipt.value());
        }
        return true;
    }

    @Override
    public void close() {
        try (converter) {
            task.stop();
        }
    }

    private final class StoredOffset implements SourceTaskContext, OffsetStorageReader {
        @Override
        public <T> @Nullable Map<String, Object> offset(Map<String, T> partition) {
            return BROKER.offset().orElse(null);
        }

        @Override
        public <T> Map<Map<String, T>, Map<String, Object>> offsets(Collection<Map<String, T>> partitions) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Map<String, String> configs() {
            return properties;
        }

        @Override
        public OffsetStorageReader offsetStorageReader() {
            return this;
        }

        @Override
        public PluginMetrics pluginMetrics() {
            throw new UnsupportedOperationException();
        }
    }
}
