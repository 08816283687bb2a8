package io.hcmconnect.kafka;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.Target;
import io.hcmconnect.sync.state.Receipt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.header.Headers;
import org.apache.kafka.connect.source.SourceRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes one source's records through Connect. Each carries the offset of the last receipt. */
final class TopicWriter implements Target.Batched, RunListener {
    static final String EMPLOYEE_ID = "hcm.employeeId";

    /** What a receipt says of its run. */
    private enum Status {
        STARTED,
        COMPLETE,
        HELD,
        FAILED
    }

    private static final Logger LOG = LoggerFactory.getLogger(TopicWriter.class);
    private static final Duration USUAL_WAIT = Duration.ofSeconds(5);
    private static final Duration LONG_WAIT = Duration.ofMinutes(5);

    private final SourceDefinition source;
    private final RecordSink sink;
    private final Map<String, String> partition;
    private Map<String, String> offset;
    private long records;
    private long rejected;

    /** @param offset the stored one */
    TopicWriter(SourceDefinition source, RecordSink sink, Map<String, String> offset) {
        this.source = source;
        this.sink = sink;
        this.partition = source.partition();
        this.offset = offset;
    }

    /** The offset that Connect is to store next. */
    Map<String, String> offset() {
        return offset;
    }

    /** A record of a query that keeps no ledger. */
    void document(Document document) {
        records++;
        sink.put(
                record(source.topic(), document.key(), Optional.of(document.json()), new ConnectHeaders()),
                RecordSink.TransactionAction.CONTINUE);
    }

    @Override
    public void send(List<OutgoingChange> batch, Outcomes outcomes) {
        publish(batch.stream().map(OutgoingChange::change).toList());
        batch.forEach(outcomes::delivered);
    }

    /** Returns once Kafka has them. */
    void publish(List<Change> changes) {
        List<SourceRecord> all = new ArrayList<>();
        for (Change change : changes) {
            Optional<WholeRecordFeed.Pair> pair = change.record()
                    .filter(any -> change.kind() == Change.Kind.DELTA)
                    .map(WholeRecordFeed.Pair::of);
            Optional<String> key = Optional.of(change.key());
            if (change.kind() != Change.Kind.ANNOUNCEMENT) {
                records++;
                Optional<Json> whole =
                        pair.map(both -> both.whole().orElseThrow()).or(change::record);
                all.add(record(source.topic(), key, whole, headers(change)));
            }
            if (source.logsChanges()) {
                Change logged = pair.map(both -> WholeRecordFeed.carrying(change, change.kind(), both.delta()))
                        .orElse(change);
                all.add(record(
                        source.topic() + ".changes", key, Optional.of(ChangeJson.write(logged)), headers(change)));
            }
        }
        for (int i = 0; i < all.size(); i++) {
            sink.putAwaited(
                    all.get(i),
                    i == all.size() - 1 ? RecordSink.TransactionAction.COMMIT : RecordSink.TransactionAction.CONTINUE);
        }
        awaitAcknowledged();
    }

    /**
     * An exactly-once worker acknowledges a record that a transform dropped only with its next transaction. So if the
     * wait is long, a receipt is sent to start one.
     */
    private void awaitAcknowledged() {
        if (!sink.awaitAcknowledged(USUAL_WAIT)) {
            started();
            while (!sink.awaitAcknowledged(LONG_WAIT)) {
                LOG.warn("{}: still waiting for Kafka to take records for {}.", source.name(), source.topic());
            }
        }
    }

    @Override
    public void parked(Rejected record) {
        rejected++;
        LOG.warn("{}: rejected {}", source.name(), record);
        ObjectNode value =
                JsonTrees.object().put("key", record.key().orElse(null)).put("reason", record.reason());
        record.employeeId().ifPresent(id -> value.put("employeeId", id));
        sink.put(
                record(
                        source.topic() + ".rejected",
                        record.key(),
                        Optional.of(JsonTrees.write(value)),
                        new ConnectHeaders()),
                RecordSink.TransactionAction.CONTINUE);
    }

    @Override
    public void notice(Notice notice) {
        LOG.warn("{}: {}", source.name(), notice);
    }

    /** Sends a record that says the source has started, which gives Connect an offset to commit. */
    void started() {
        receipt(Status.STARTED, JsonTrees.object(), RecordSink.TransactionAction.COMMIT);
    }

    /** Ends a run of a query that keeps no ledger. */
    void completed(SourceOffset next) {
        LOG.info("{}: {} records, {} rejected.", source.name(), records, rejected);
        offset = next.flat();
        receipt(Status.COMPLETE, JsonTrees.object(), RecordSink.TransactionAction.COMMIT);
    }

    /** Ends a run that is complete or held. */
    void finished(Receipt run, SourceOffset next) {
        RunCounts counts = run.counts();
        ObjectNode facts = JsonTrees.object()
                .put("run", run.run())
                .put("kind", ChangeJson.label(run.kind()))
                .put("created", counts.created())
                .put("updated", counts.updated())
                .put("deleted", counts.deleted())
                .put("unchanged", counts.unchanged())
                .put("filtered", counts.filtered())
                .put("waiting", counts.waiting())
                .put("held", counts.held());
        run.from().ifPresent(from -> facts.put("from", from.toString()));
        run.through().ifPresent(through -> facts.put("through", through.toString()));
        run.warnings().forEach(facts.putArray("warnings")::add);
        run.failure().ifPresent(reason -> facts.put("failure", reason));
        LOG.info("{}: {}", source.name(), run.summary());
        boolean held = run.status() == Receipt.Status.HELD;
        if (held) {
            LOG.error(
                    "{}: run {} is held. {} To let them go, set {}approve={}.",
                    source.name(),
                    run.run(),
                    run.failure().orElseThrow(),
                    ConnectorProperties.prefix(source.name()),
                    run.run());
        }
        offset = next.flat();
        receipt(held ? Status.HELD : Status.COMPLETE, facts, RecordSink.TransactionAction.COMMIT);
    }

    /** Only a query without a ledger is one transaction, which its failure takes back. */
    void failed(ConnectorException failure) {
        receipt(
                Status.FAILED,
                JsonTrees.object().put("failure", failure.getMessage()),
                source.keepsLedger() ? RecordSink.TransactionAction.COMMIT : RecordSink.TransactionAction.ABORT);
    }

    private void receipt(Status status, ObjectNode facts, RecordSink.TransactionAction action) {
        ObjectNode value = JsonTrees.object()
                .put("source", source.name())
                .put("status", ChangeJson.label(status))
                .put("records", records)
                .put("rejected", rejected)
                .setAll(facts);
        sink.put(
                record(
                        source.topic() + ".runs",
                        Optional.of(source.name()),
                        Optional.of(JsonTrees.write(value)),
                        new ConnectHeaders().addString("hcm.status", ChangeJson.label(status))),
                action);
        if (status != Status.STARTED) {
            records = 0;
            rejected = 0;
        }
    }

    private static Headers headers(Change change) {
        Headers headers = new ConnectHeaders();
        change.event().ifPresent(event -> headers.addString("hcm.event", ChangeJson.label(event)));
        change.effectiveDate().ifPresent(day -> headers.addString("hcm.effectiveDate", day.toString()));
        change.employeeId().ifPresent(id -> headers.addString(EMPLOYEE_ID, id));
        return headers;
    }

    /** Null has no schema: some converters would wrap it, and it would be no tombstone. */
    private SourceRecord record(String topic, Optional<String> key, Optional<Json> value, Headers headers) {
        return new SourceRecord(
                partition,
                offset,
                topic,
                null,
                key.isPresent() ? Schema.STRING_SCHEMA : null,
                key.orElse(null),
                value.isPresent() ? Schema.STRING_SCHEMA : null,
                value.map(Json::toString).orElse(null),
                null,
                headers);
    }
}
