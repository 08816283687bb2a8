package io.hcmconnect.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A KRaft broker and distributed workers, each a child JVM that listens on loopback alone. */
final class Cluster implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private final Set<String> addresses = new HashSet<>();

    final String broker = newAddress();

    private final Path folder;
    private final Map<String, Process> workers = new LinkedHashMap<>();
    private final Deque<Process> processes = new ArrayDeque<>();
    private final HttpClient http = HttpClient.newHttpClient();

    Cluster(Path folder) throws IOException {
        this.folder = folder;
    }

    void startBroker() throws IOException, InterruptedException {
        String controller = newAddress();
        Path settings = Files.writeString(
                folder.resolve("broker.properties"), """
                process.roles=broker,controller
                node.id=1
                controller.quorum.voters=1@%2$s
                listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
                controller.listener.names=CONTROLLER
                log.dirs=%3$s
                log.cleaner.enable=false
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                group.initial.rebalance.delay.ms=0
                """.formatted(broker, controller, folder.resolve("data")));
        assertThat(java("kafka.tools.StorageTool", "format", "--cluster-id=" + Uuid.randomUuid(), "-c", settings)
                        .waitFor())
                .as(this::log)
                .isZero();
        processes.pop();
        java("kafka.Kafka", settings);
    }

    /** Returns once it has joined the others. */
    void startWorker(boolean exactlyOnce) throws IOException, InterruptedException {
        String rest = newAddress();
        Process worker = java(
                "org.apache.kafka.connect.cli.ConnectDistributed",
                Files.writeString(folder.resolve("worker.properties"), """
                bootstrap.servers=%s
                listeners=http://%s
                plugin.path=%s
                exactly.once.source.support=%s
                plugin.discovery=service_load
                group.id=connect
                key.converter=org.apache.kafka.connect.storage.StringConverter
                value.converter=org.apache.kafka.connect.storage.StringConverter
                config.storage.topic=configs
                config.storage.replication.factor=1
                offset.storage.topic=offsets
                offset.storage.replication.factor=1
                offset.storage.partitions=1
                status.storage.topic=statuses
                status.storage.replication.factor=1
                status.storage.partitions=1
                offset.flush.interval.ms=1000
                scheduled.rebalance.max.delay.ms=0
                session.timeout.ms=6000
                heartbeat.interval.ms=1000
                """.formatted(
                                broker, rest, StandInWorker.PLUGINS, exactlyOnce ? "enabled" : "disabled")));
        workers.put(rest, worker);
        await("the worker", () -> {
            try {
                return send(request(rest, "/health")).statusCode() == 200;
            } catch (UncheckedIOException notYet) {
                return false;
            }
        });
    }

    /** Sends SIGKILL to the worker that runs a connector's first task. */
    void killWorkerOf(String connector) throws InterruptedException {
        await("a task of " + connector, () -> workers.containsKey(workerOf(connector)));
        Process worker = workers.remove(workerOf(connector));
        processes.remove(worker);
        worker.destroyForcibly().waitFor();
    }

    private String workerOf(String connector) {
        return JsonTrees.read(Json.of(send(request("/connectors/" + connector + "/tasks/0/status"))
                        .body()))
                .path("worker_id")
                .asText();
    }

    /** Creates or reconfigures a connector, and gives the answer. */
    HttpResponse<String> create(String name, Map<String, String> properties) throws InterruptedException {
        Map<String, String> all = new HashMap<>(properties);
        all.put("connector.class", "io.hcmconnect.kafka.HcmSourceConnector");
        all.put("ledger.bootstrap.servers", broker);
        HttpRequest.Builder put = request("/connectors/" + name + "/config")
                .header("Content-Type", "application/json")
                .PUT(HttpRequest.BodyPublishers.ofString(
                        JsonTrees.mapper().valueToTree(all).toString()));
        AtomicReference<HttpResponse<String>> answer = new AtomicReference<>();
        await(
                "the end of a rebalance",
                () -> answer.updateAndGet(last -> send(put)).statusCode() != 409);
        return answer.get();
    }

    /** All that is committed in a topic so far. */
    List<ConsumerRecord<String, String>> read(String topic) {
        return read(topic, "read_committed");
    }

    List<ConsumerRecord<String, String>> read(String topic, String isolation) {
        Map<String, Object> settings = Map.of("bootstrap.servers", broker, "isolation.level", isolation);
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> only = List.of(new TopicPartition(topic, 0));
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            if (consumer.listTopics().containsKey(topic)) {
                consumer.assign(only);
                consumer.seekToBeginning(only);
                long end = consumer.endOffsets(only).get(only.get(0));
                while (consumer.position(only.get(0)) < end) {
                    consumer.poll(Duration.ofMillis(200)).forEach(records::add);
                }
            }
            return records;
        }
    }

    void await(String what, BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now().isBefore(deadline) && processes.stream().allMatch(Process::isAlive))
                    .as(() -> "Waiting for " + what + "\n" + log())
                    .isTrue();
            Thread.sleep(500);
        }
    }

    private HttpRequest.Builder request(String path) {
        return request(workers.keySet().iterator().next(), path);
    }

    private static HttpRequest.Builder request(String rest, String path) {
        return HttpRequest.newBuilder(URI.create("http://" + rest + path));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
    }

    String log() {
        try {
            return Files.readString(folder.resolve("log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Process java(Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                Files.readString(Path.of(System.getProperty("hcm.kafka.classpath")))));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        processes.push(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start());
        return processes.element();
    }

    /** A port stays free until its process has started, so the system may name it twice. */
    private String newAddress() throws IOException {
        while (true) {
            try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
                String address = "127.0.0.1:" + socket.getLocalPort();
                if (addresses.add(address)) {
                    return address;
                }
            }
        }
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
