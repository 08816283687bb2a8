package io.hcmconnect.kafka;

import io.hcmconnect.spi.ConnectorException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** A real cluster. The ledger's topic is also the transactional ID of its writer, by which Kafka fences the one before. */
final class KafkaBroker implements Broker {
    /** One commit can settle a long window. The next writer aborts an open transaction at once, whatever this is. */
    private static final Duration LONGEST_TRANSACTION = Duration.ofMinutes(10);

    private static final Duration POLL = Duration.ofMillis(500);

    private final Map<String, String> settings;
    private @Nullable Producer<String, String> producer;

    /** @param settings of Kafka's clients */
    KafkaBroker(Map<String, String> settings) {
        this.settings = settings;
    }

    @Override
    public void claim(String topic) {
        producer = translating(() -> {
            requireCompacted(topic);
            Map<String, Object> all = new HashMap<>(settings);
            all.putIfAbsent(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int) LONGEST_TRANSACTION.toMillis());
            all.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, topic);
            return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
        });
        withProducer(Producer::initTransactions);
    }

    private void requireCompacted(String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        Admin admin = Admin.create(new HashMap<String, Object>(settings));
        try {
            String policy = result(
                            admin.describeConfigs(List.of(resource)).values().get(resource))
                    .get(TopicConfig.CLEANUP_POLICY_CONFIG)
                    .value();
            if (!TopicConfig.CLEANUP_POLICY_COMPACT.equals(policy)) {
                throw ConnectorException.invalid(
                        "%s has cleanup.policy=%s, under which Kafka would drop part of the ledger. Set it to compact."
                                .formatted(topic, policy));
            }
        } catch (UnknownTopicOrPartitionException missing) {
            NewTopic compacted = new NewTopic(topic, Optional.of(1), Optional.empty())
                    .configs(Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT));
            try {
                result(admin.createTopics(List.of(compacted)).all());
            } catch (TopicExistsException e) {
                throw new ConnectorException(ConnectorException.Kind.UNAVAILABLE, topic + " is just being made.", e);
            }
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void append(Stream<ProducerRecord<String, String>> records) {
        withProducer(writer -> {
            writer.beginTransaction();
            // The commit throws if any of them failed.
            records.forEachOrdered(writer::send);
            writer.commitTransaction();
        });
    }

    @Override
    public boolean read(String topic, Consumer<ConsumerRecord<String, String>> consumer) {
        Map<String, Object> all = new HashMap<>(settings);
        all.remove(ConsumerConfig.GROUP_ID_CONFIG);
        all.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        all.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        all.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        return translating(() -> {
            try (var reader = new KafkaConsumer<>(all, new StringDeserializer(), new StringDeserializer())) {
                List<TopicPartition> partitions = reader.partitionsFor(topic).stream()
                        .map(partition -> new TopicPartition(topic, partition.partition()))
                        .toList();
                Map<TopicPartition, Long> beginnings = reader.beginningOffsets(partitions);
                reader.assign(partitions);
                beginnings.forEach(reader::seek);
                Map<TopicPartition, Long> ends = reader.endOffsets(partitions);
                while (ends.entrySet().stream().anyMatch(end -> reader.position(end.getKey()) < end.getValue())) {
                    reader.poll(POLL).forEach(consumer);
                }
                return !partitions.isEmpty() && beginnings.values().stream().allMatch(offset -> offset == 0);
            }
        });
    }

    private void withProducer(Consumer<Producer<String, String>> work) {
        translating(() -> {
            work.accept(Objects.requireNonNull(producer));
            return true;
        });
    }

    private static <T> T result(@Nullable KafkaFuture<T> future) {
        try {
            return Objects.requireNonNull(future).get();
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException known ? known : new KafkaException(e);
        }
    }

    private static <T> T translating(Supplier<T> work) {
        try {
            return work.get();
        } catch (KafkaException e) {
            throw failure(e);
        }
    }

    /** A failure is retriable, with new clients, unless it is known to need an administrator. */
    private static ConnectorException failure(KafkaException failure) {
        List<Throwable> causes = Stream.iterate((Throwable) failure, Objects::nonNull, Throwable::getCause)
                .toList();
        if (causes.stream()
                .anyMatch(cause ->
                        cause instanceof ProducerFencedException || cause instanceof InvalidProducerEpochException)) {
            return new ConnectorException(
                    ConnectorException.Kind.REFUSED,
                    "Another task has taken over this source's ledger. Unless the task has moved, two connectors have"
                            + " the same topic.",
                    failure);
        }
        boolean lasting = causes.stream()
                .anyMatch(cause -> cause instanceof AuthenticationException
                        || cause instanceof AuthorizationException
                        || cause instanceof ConfigException);
        return new ConnectorException(
                lasting ? ConnectorException.Kind.STORAGE : ConnectorException.Kind.UNAVAILABLE,
                "Cannot use Kafka with the ledger.* properties: "
                        + causes.get(causes.size() - 1).getMessage(),
                failure);
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
    }
}
