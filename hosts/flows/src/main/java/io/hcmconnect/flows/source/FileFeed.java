package io.hcmconnect.flows.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.AbstractResults;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.pgp.PgpReader;
import io.hcmconnect.formats.input.ImportTemplate;
import io.hcmconnect.formats.input.InputRow;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.sync.source.FullReadFeed;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a file, or of the file that a run takes from an {@link Inbox}. */
public final class FileFeed extends FullReadFeed implements AutoCloseable {
    private static final String CANNOT_HONOUR = "The target may clear what a row leaves out, so it cannot honour "
            + ImportTemplate.NO_OVERWRITE + ". Give the value.";

    private final SourceSpec.File spec;
    private final FileStore store;
    private final String path;
    private final boolean complete;
    private final Optional<PgpReader> pgp;
    private final Optional<Inbox> inbox;
    private @Nullable SourceFile file;
    /** The items of the pass that looked for repeated keys, until a read takes them in place of parsing the file again. */
    private @Nullable Spool<ReadItem> parsed;

    private String opened = "";
    private boolean honoursNoOverwrite;

    /** @param complete whether a row that the file lacks is gone; if not, a parked one is still owed to the target */
    public FileFeed(
            SourceSpec.File spec,
            FileStore store,
            String path,
            Optional<PgpReader> pgp,
            Optional<Inbox> inbox,
            Clock clock,
            boolean complete) {
        super(clock);
        this.pgp = pgp;
        this.inbox = inbox;
        this.complete = complete;
        this.spec = spec;
        this.store = store;
        this.path = path;
    }

    /** For a target that leaves absent fields alone. Any other would lose the value, so such a row is rejected. */
    public void honourNoOverwrite() {
        honoursNoOverwrite = true;
    }

    /** Present if each file is read once. */
    public Optional<Inbox> inbox() {
        return inbox;
    }

    /**
     * Archives the inbox's files that are done, and gives a line for each.
     *
     * @param owed the keys that are still to be delivered
     */
    public List<String> tidy(KeySet owed) {
        return inbox.orElseThrow().tidy(owed.size() > 0, place -> {
            if (file != null && place.equals(opened)) {
                return hasAny(file, owed);
            }
            try (SourceFile earlier = new SourceFile(spec, store, place, pgp)) {
                return hasAny(earlier, owed);
            } catch (ConnectorException unreadable) {
                return true;
            }
        });
    }

    private boolean hasAny(SourceFile source, KeySet keys) {
        try (Stream<InputRow> rows = source.rows().stream()) {
            return rows.anyMatch(row -> key(item(row)).filter(keys::contains).isPresent());
        }
    }

    @Override
    public Structure shape() {
        return Structure.of(path, spec.columns());
    }

    @Override
    public Plan plan(Start start) {
        return new Plan(
                List.of(),
                List.of("Reads " + path
                        + spec.sftp().map(server -> " from " + server.text()).orElse("") + "."));
    }

    @Override
    protected Results<ReadItem> readAll() {
        SourceFile source = file();
        Spool<ReadItem> ready = parsed;
        parsed = null;
        return ready == null
                ? items(source)
                : new AbstractResults<>() {
                    @Override
                    protected @Nullable ReadItem pull() {
                        return ready.poll();
                    }

                    @Override
                    protected void release() {
                        ready.close();
                    }
                };
    }

    /** A row that was parked is tried again from the newest file that has it, though that has been archived. */
    @Override
    protected Results<ReadItem> readKeys(Collection<String> keys) {
        if (inbox.isEmpty() || complete) {
            return readAll();
        }
        Set<String> missing = new HashSet<>(keys);
        List<ReadItem> found = new ArrayList<>();
        inbox.get().current().ifPresent(any -> collect(file(), missing, found));
        for (String place : inbox.get().earlier()) {
            if (missing.isEmpty()) {
                break;
            }
            try (SourceFile earlier = new SourceFile(spec, store, place, pgp)) {
                collect(earlier, missing, found);
            } catch (ConnectorException e) {
                // As after an edit of 'columns', or a change of keys. It must not stop the files that arrive now.
                missing.forEach(key -> found.add(Rejected.of(
                        Rejected.Code.INCOMPLETE,
                        key,
                        "It is not yet delivered, and " + place + " can no longer be read. Send it in a new file.")));
                break;
            }
        }
        return AbstractResults.of(found);
    }

    private void collect(SourceFile source, Set<String> missing, List<ReadItem> found) {
        try (Stream<ReadItem> items = items(source).stream()) {
            items.filter(item -> key(item).filter(missing::remove).isPresent()).forEach(found::add);
        }
    }

    private Results<ReadItem> items(SourceFile source) {
        return FlatMappedResults.map(source.rows(), this::item);
    }

    private ReadItem item(InputRow row) {
        JsonNode record = JsonTrees.read(row.json());
        boolean marked = ImportTemplate.removeMarkers(record);
        Optional<String> key = key(record);
        Optional<String> problem = key.isEmpty() && !spec.key().isEmpty()
                ? Optional.of("The key is empty.")
                : row.misfit().or(() -> Optional.of(CANNOT_HONOUR).filter(any -> marked && !honoursNoOverwrite));
        return problem.<ReadItem>map(
                        reason -> new Rejected(Rejected.Code.BAD_VALUE, key, "Line " + row.line() + ": " + reason))
                .orElseGet(() -> new Document(key, marked ? JsonTrees.write(record) : row.json()));
    }

    private static Optional<String> key(ReadItem item) {
        return item instanceof Rejected rejected ? rejected.key() : ((Document) item).key();
    }

    /** A file's rows are known by their key, as employees are by their ID. */
    @Override
    protected Change upsert(String key, Json record) {
        return super.upsert(key, record)
                .withEmployeeId(Optional.of(key).filter(any -> !spec.key().isEmpty()));
    }

    @Override
    protected Results<ReadItem> readEmployees(Collection<String> keys) {
        if (spec.key().isEmpty()) {
            throw ConnectorException.invalid("The rows of this file have no 'key' to choose them by.");
        }
        Set<String> wanted = Set.copyOf(keys);
        return new FlatMappedResults<ReadItem, ReadItem>(readAll()) {
            @Override
            protected void accept(ReadItem item) {
                if (!(item instanceof Rejected rejected)
                        || rejected.key().filter(wanted::contains).isPresent()) {
                    emit(item);
                }
            }
        };
    }

    @Override
    protected FeedItem absent(String key) {
        return complete
                ? super.absent(key)
                : Rejected.of(
                        Rejected.Code.NO_MATCH,
                        key,
                        "It is not yet delivered, and the file no longer has it. Put it back, or give it up with --new-baseline.");
    }

    @Override
    public void close() {
        if (parsed != null) {
            parsed.close();
            parsed = null;
        }
        if (file != null) {
            file.close();
            file = null;
        }
    }

    private SourceFile file() {
        if (file != null) {
            return file;
        }
        opened = inbox.isEmpty()
                ? path
                : inbox.get()
                        .current()
                        .orElseThrow(() -> ConnectorException.invalid(
                                "No file is ready as " + path + ", and none that was read before is still there."));
        SourceFile copy = new SourceFile(spec, store, opened, pgp);
        try {
            refuseRepeatedKeys(copy);
            inbox.ifPresent(Inbox::copied);
        } catch (RuntimeException e) {
            try (copy) {
                close();
            }
            throw e;
        }
        file = copy;
        return copy;
    }

    private void refuseRepeatedKeys(SourceFile rows) {
        if (spec.key().isEmpty()) {
            return;
        }
        parsed = Spool.ofReadItems();
        try (KeySet seen = new KeySet();
                Results<InputRow> all = rows.rows()) {
            while (all.hasNext()) {
                InputRow row = all.next();
                ReadItem item = item(row);
                if (key(item).filter(key -> !seen.add(key)).isPresent()) {
                    throw ConnectorException.invalid(
                            "%s, line %d: an earlier row has the same key, so neither is known to be right."
                                    .formatted(opened, row.line()));
                }
                parsed.add(item);
            }
        }
    }

    private Optional<String> key(JsonNode record) {
        List<String> values = spec.key().stream()
                .map(column -> record.hasNonNull(column.text()) ? JsonTrees.text(record.get(column.text())) : "")
                .toList();
        return values.stream().allMatch(String::isBlank) ? Optional.empty() : Optional.of(RecordKey.join(values));
    }
}
