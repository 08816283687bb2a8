package io.hcmconnect.server.run;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.event.PushedEvent;
import io.hcmconnect.sync.state.Database;
import io.hcmconnect.sync.state.Trigger;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the server still has to do: events and requests that wait, and where each schedule stands. It is a SQLite file
 * beside the state file, which one server at a time can have open. Flows are known by name. Thread-safe.
 */
public final class JobStore implements AutoCloseable {
    /** How long an event that is done is recognised when it comes again. */
    private static final Duration REMEMBERED = Duration.ofDays(30);

    private static final List<String> TABLES = List.of(
            """
            create table if not exists event (flow text not null, id text not null, type text not null, effective text,
              keys text not null, sender text not null, received integer not null, attempts integer not null default 0,
              due integer, problem text, unique (flow, id))""",
            "create table if not exists file (id text primary key, flow text not null, text text not null)",
            """
            create table if not exists request (job text primary key, file text not null, mode text not null,
              trigger_kind text not null, caller text not null, parameters text not null, ids text not null)""",
            "create table if not exists approval (job text primary key, run integer not null)",
            "create index if not exists event_due on event (flow, due) where due is not null",
            "create index if not exists event_received on event (flow, received)");

    /** The tables that have a flow's name in the column {@code flow}. */
    private static final List<String> BY_FLOW = List.of("timer", "retry", "pause", "problem", "event", "file");

    private final Database database;
    private final TimerStore timers;
    private final AlertStore alerts;

    private JobStore(Database database) {
        this.database = database;
        this.timers = new TimerStore(database, this);
        this.alerts = new AlertStore(database, this);
    }

    /** @throws ConnectorException if another server has it open */
    public static JobStore beside(Path stateFile) {
        Path file = stateFile.resolveSibling(stateFile.getFileName() + "-agenda");
        Database database = Database.exclusive(
                file, "Another server is using " + stateFile + ". Stop it, or give this one its own state file.");
        try {
            database.transaction(() -> Stream.of(TABLES, TimerStore.TABLES, AlertStore.TABLES)
                    .flatMap(List::stream)
                    .forEach(database::update));
            return new JobStore(database);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    public AlertStore alerts() {
        return alerts;
    }

    TimerStore timers() {
        return timers;
    }

    /**
     * Stores the text of a valid flow file, for use if it breaks later. If the flow was renamed, its events, schedule
     * and pause move to the new name.
     *
     * @param names of all the flows in the folder, which keep their own events
     */
    public synchronized void remember(FlowEntry flow, List<String> names) {
        String text = flow.text().orElseThrow();
        if (database.number("select count(*) from file where id = ? and text = ?", flow.id(), text) > 0) {
            return;
        }
        database.transaction(() -> {
            Stream.concat(
                            database
                                    .list(row -> row.getString(1), "select flow from file where id = ?", flow.id())
                                    .stream(),
                            flow.working().renamedFrom().stream())
                    .filter(old -> !names.contains(old))
                    .forEach(old -> move(old, flow.name()));
            database.update("insert or replace into file values (?, ?, ?)", flow.id(), flow.name(), text);
        });
    }

    /** Moves all that is kept under a flow's name. The IDs that it had go on leading to it. */
    public synchronized void rename(String from, String to) {
        database.transaction(() -> move(from, to));
    }

    private void move(String from, String to) {
        BY_FLOW.forEach(
                table -> database.update("update or replace " + table + " set flow = ? where flow = ?", to, from));
    }

    /** Removes all that is kept under a flow's name, so that a new flow of that name starts from nothing. */
    public synchronized void forget(String flow) {
        database.transaction(
                () -> BY_FLOW.forEach(table -> database.update("delete from " + table + " where flow = ?", flow)));
    }

    /** The same for what is kept under a file's ID. */
    public synchronized void forgetFile(String id) {
        database.transaction(() -> {
            database.update("delete from approval where job in (select job from request where file = ?)", id);
            database.update("delete from request where file = ?", id);
            database.update("delete from file where id = ?", id);
        });
    }

    /** The name of the flow that last had this ID. */
    public synchronized Optional<String> flowThatHad(String id) {
        return database.list(row -> row.getString(1), "select flow from file where id = ?", id).stream()
                .findFirst();
    }

    /** What a file says, or said before it broke. Nothing if it has never worked. */
    public synchronized Optional<FlowFile> lastWorking(FlowEntry flow) {
        return flow.file()
                .or(() ->
                        database.list(row -> row.getString(1), "select text from file where id = ?", flow.id()).stream()
                                .findFirst()
                                .flatMap(text -> FlowEntry.of(flow.id(), flow.path(), text)
                                        .file()));
    }

    /** The flow's name, even if its file is too broken to tell. */
    public String nameOf(FlowEntry flow) {
        return lastWorking(flow).map(FlowFile::name).orElseGet(flow::name);
    }

    /** Stores a job's request until {@link #removeRequest}, so that it survives a restart. */
    synchronized void saveRequest(Job job) {
        RunRequest request = job.request();
        request.approved().ifPresent(run -> database.update("insert into approval values (?, ?)", job.id(), run));
        database.update(
                "insert into request values (?, ?, ?, ?, ?, ?, ?)",
                job.id(),
                job.flow().id(),
                request.mode().name(),
                request.trigger().kind(),
                request.trigger().caller(),
                JsonTrees.mapper().valueToTree(request.parameters()).toString(),
                JsonTrees.mapper().valueToTree(request.employeeIds()).toString());
    }

    synchronized void removeRequest(String job) {
        database.update("delete from request where job = ?", job);
        database.update("delete from approval where job = ?", job);
    }

    /** Oldest first. */
    synchronized List<AcceptedRequest> savedRequests() {
        return database.list(
                JobStore::acceptedRequest,
                "select * from request left join approval using (job) order by request.rowid");
    }

    /** Once this returns, all of them are on the disk. One that is known already changes nothing. */
    public synchronized void receive(String flow, List<PushedEvent> events, String sender, Instant now) {
        database.transaction(() -> {
            database.update(
                    "delete from event where flow = ? and received < ? and due is null", flow, now.minus(REMEMBERED));
            events.forEach(event -> database.update(
                    "insert into event (flow, id, type, effective, keys, sender, received, due) values (?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing",
                    flow,
                    event.id(),
                    event.type(),
                    event.effectiveDate().map(LocalDate::toString),
                    JsonTrees.mapper().valueToTree(new TreeMap<>(event.keys())).toString(),
                    sender,
                    now,
                    now));
        });
    }

    synchronized Optional<StoredEvent> nextDue(String flow, Instant now) {
        return database
                .list(
                        JobStore::event,
                        "select * from event where flow = ? and due is not null and due <= ? order by due, rowid limit 1",
                        flow,
                        now)
                .stream()
                .findFirst();
    }

    /** @param again absent if the event is done */
    synchronized void attempted(String flow, String id, Optional<Instant> again, Optional<String> problem) {
        database.update(
                "update event set attempts = attempts + 1, due = ?, problem = ? where flow = ? and id = ? and due is not null",
                again,
                problem,
                flow,
                id);
    }

    /** Makes every event that waits due now. */
    public synchronized void makeDueNow(String flow, Instant now) {
        database.update("update event set due = min(due, ?) where flow = ? and due is not null", now, flow);
    }

    /** Gives an event up, and says whether it was waiting. */
    public synchronized boolean dismiss(String flow, String id, String user) {
        database.update(
                "update event set due = null, problem = ? where flow = ? and id = ? and due is not null",
                "Dismissed by " + user + ".",
                flow,
                id);
        return database.number("select changes()") > 0;
    }

    /** The events that wait, and then the newest of the others. */
    public synchronized List<StoredEvent> events(String flow, int limit) {
        return database.list(
                JobStore::event,
                "select * from event where flow = ? order by due is null, rowid desc limit ?",
                flow,
                limit);
    }

    synchronized List<String> flowsWithWaitingEvents() {
        return database.list(
                row -> row.getString(1), "select distinct flow from event indexed by event_due where due is not null");
    }

    /** How many events wait that have been tried at least so often. */
    public synchronized long waiting(String flow, int attempts) {
        return database.number(
                "select count(*) from event where flow = ? and due is not null and attempts >= ?", flow, attempts);
    }

    private static AcceptedRequest acceptedRequest(ResultSet row) throws SQLException {
        RunRequest.Mode mode = RunRequest.Mode.valueOf(row.getString("mode"));
        Trigger trigger = new Trigger(row.getString("trigger_kind"), row.getString("caller"));
        List<String> ids = JsonTrees.read(Json.of(row.getString("ids")))
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        RunRequest request =
                mode == RunRequest.Mode.RESEND ? RunRequest.resend(ids, trigger) : RunRequest.of(mode, trigger);
        if (row.getObject("run") != null) {
            request = request.approving(row.getLong("run"));
        }
        return new AcceptedRequest(
                row.getString("job"),
                row.getString("file"),
                request.withParameters(texts(row.getString("parameters"))));
    }

    private static Map<String, String> texts(String json) {
        Map<String, String> texts = new HashMap<>();
        JsonTrees.read(Json.of(json)).forEachEntry((name, value) -> texts.put(name, value.asText()));
        return texts;
    }

    private static StoredEvent event(ResultSet row) throws SQLException {
        return new StoredEvent(
                new PushedEvent(
                        row.getString("id"),
                        row.getString("type"),
                        Database.text(row, "effective").map(LocalDate::parse),
                        texts(row.getString("keys"))),
                row.getString("sender"),
                Instant.ofEpochMilli(row.getLong("received")),
                row.getInt("attempts"),
                Database.instant(row, "due"),
                Database.text(row, "problem"));
    }

    @Override
    public synchronized void close() {
        database.close();
    }
}
