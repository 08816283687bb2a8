package io.hcmconnect.kafka;

import static org.mockito.ArgumentMatchers.anyMap;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.tenants.server.Tenant;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.source.TransactionContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;

/** Runs the built plugin as a worker would, but offers it nothing beyond Kafka's own classes and SLF4J. */
final class StandInWorker implements AutoCloseable {
    static final Path PLUGINS = Path.of(System.getProperty("hcm.plugins"));

    private static final ClassLoader PLUGIN = load();

    final List<SourceRecord> written = new ArrayList<>();
    final TransactionContext transactions = mock(TransactionContext.class);

    private final Map<Map<String, ?>, Map<String, ?>> stored = new ConcurrentHashMap<>();
    private SourceTask task;

    static SourceConnector connector() {
        return ServiceLoader.load(SourceConnector.class, PLUGIN).findFirst().orElseThrow();
    }

    static Map<String, String> properties(Tenant tenant, String... more) {
        Map<String, String> properties = new HashMap<>();
        tenant.connectionSettings().forEach((name, value) -> properties.put("connection." + name, value));
        Stream.of(more).map(line -> line.split("=", 2)).forEach(pair -> properties.put(pair[0], pair[1]));
        return properties;
    }

    /** Stops the task that runs, losing what was not polled, and starts another from the stored offsets. */
    void start(Map<String, String> properties) throws ReflectiveOperationException {
        close();
        SourceConnector connector = connector();
        connector.start(properties);
        OffsetStorageReader offsets = mock(OffsetStorageReader.class);
        when(offsets.offset(anyMap())).thenAnswer(call -> stored.get(call.getArgument(0)));
        SourceTaskContext context = mock(SourceTaskContext.class);
        when(context.offsetStorageReader()).thenReturn(offsets);
        when(context.transactionContext()).thenReturn(transactions);
        task = (SourceTask) connector.taskClass().getConstructor().newInstance();
        task.initialize(context);
        task.start(connector.taskConfigs(1).get(0));
    }

    /** The records up to a receipt with this status. Every offset before that receipt's is stored. */
    List<SourceRecord> pollUntil(String status) throws InterruptedException {
        int first = written.size();
        while (true) {
            for (SourceRecord record : task.poll()) {
                written.add(record);
                if (record.topic().endsWith(".runs")
                        && value(record).path("status").asText().equals(status)) {
                    return List.copyOf(written.subList(first, written.size()));
                }
                commit();
            }
        }
    }

    /** One whole run, with its offset stored. */
    List<SourceRecord> run(Map<String, String> properties) throws ReflectiveOperationException, InterruptedException {
        start(properties);
        List<SourceRecord> records = pollUntil("complete");
        commit();
        return records;
    }

    List<SourceRecord> poll() throws InterruptedException {
        return task.poll();
    }

    void commit() {
        SourceRecord last = written.get(written.size() - 1);
        stored.put(last.sourcePartition(), last.sourceOffset());
    }

    /** What compaction would leave of a topic. */
    Map<Object, Object> compacted(String topic) {
        Map<Object, Object> latest = new HashMap<>();
        on(topic, written).forEach(record -> latest.put(record.key(), record.value()));
        latest.values().removeIf(Objects::isNull);
        return latest;
    }

    static List<SourceRecord> on(String topic, List<SourceRecord> records) {
        return records.stream().filter(record -> record.topic().equals(topic)).toList();
    }

    static JsonNode value(SourceRecord record) {
        return JsonTrees.read(Json.of((String) record.value()));
    }

    @Override
    public void close() {
        if (task != null) {
            task.stop();
        }
    }

    private static ClassLoader load() {
        ClassLoader kafka = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (name.startsWith("org.apache.kafka.") || name.startsWith("org.slf4j.")) {
                    return Class.forName(name);
                }
                throw new ClassNotFoundException(name);
            }
        };
        try (Stream<Path> files = Files.list(PLUGINS.resolve("hcm"))) {
            List<URL> jars = new ArrayList<>();
            for (Path jar : files.filter(Files::isRegularFile).toList()) {
                jars.add(jar.toUri().toURL());
            }
            return new URLClassLoader(jars.toArray(URL[]::new), kafka);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
