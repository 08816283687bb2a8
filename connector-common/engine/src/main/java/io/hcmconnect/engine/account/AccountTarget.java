package io.hcmconnect.engine.account;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.write.Batch;
import io.hcmconnect.engine.write.Group;
import io.hcmconnect.engine.write.MetadataTarget;
import io.hcmconnect.engine.write.Row;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.spi.write.Outcome.Status;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes accounts. Each row is looked up by its employee ID before anything is sent, so a repeat is always harmless.
 * Only what differs is written, a delete disables, and a row whose manager has no account yet is left unfinished.
 */
@SupportedFor(CONNECTORS)
public final class AccountTarget extends MetadataTarget {
    /** For a connector's list of write options. */
    public static final List<Setting> OPTIONS =
            List.of(AccountOptions.CREATE_ONLY, AccountOptions.LEAVERS, AccountOptions.ADOPT_BY);

    /** One batch at a time, or two namesakes could both find a name free. Its rows may go in {@link Lanes}. */
    private static final Limits LIMITS = new Limits(200, 200, 1);

    private final AccountFields fields;
    private final AccountOptions options;
    private final Supplier<AccountStore> stores;

    /** @param stores opens a store for each batch */
    public AccountTarget(
            ObjectType type, Action action, Settings options, AccountFields fields, Supplier<AccountStore> stores) {
        super(withCandidates(type, fields), action);
        this.fields = fields;
        this.options = AccountOptions.of(options, type);
        this.stores = stores;
    }

    /** A candidate that is too long is passed over, and is no fault of the row. */
    private static ObjectType withCandidates(ObjectType type, AccountFields fields) {
        List<Field> all = type.record().fields().stream()
                .map(field -> fields.names().contains(field.name())
                        ? field.with(Field.Trait.REPEATED).withMaxLength(Integer.MAX_VALUE)
                        : field)
                .toList();
        return type.toBuilder().record(Structure.of(type.name(), all)).build();
    }

    @Override
    public Limits limits() {
        return LIMITS;
    }

    @Override
    public List<String> required() {
        return Stream.concat(Stream.of(fields.employeeId()), super.required().stream())
                .distinct()
                .toList();
    }

    /** A candidate may be empty, as one made of a middle name is for some. */
    @Override
    public void expand(ObjectNode row, Consumer<String> faults) {
        if (action() == Action.DELETE) {
            return;
        }
        for (String field : fields.names()) {
            if (row.get(field) instanceof ArrayNode candidates
                    && candidates.removeIf(AccountDecider::isEmpty).isEmpty()) {
                faults.accept(field + " has no candidate: every name in its list is empty.");
            } else if (row.has(field) && AccountDecider.isEmpty(row.get(field))) {
                row.putNull(field);
            }
        }
        if (row.has(fields.active()) && AccountDecider.isEmpty(row.get(fields.active()))) {
            faults.accept(fields.active() + " must be true or false.");
        }
    }

    @Override
    public Optional<ObjectNode> disabledValues() {
        return Optional.of(JsonTrees.object().put(fields.active(), false));
    }

    @Override
    public boolean deleteDisables() {
        return !options.deletesLeavers();
    }

    @Override
    public Optional<List<Difference>> compare(List<Row> rows) {
        try (AccountStore store = stores.get()) {
            AccountDecider decider = new AccountDecider(store, fields, options);
            Map<Long, Difference> found = new ConcurrentHashMap<>();
            inLanes(store, rows, row -> found.put(row.index(), compare(row, decider)));
            return Optional.of(rows.stream()
                    .map(row -> Objects.requireNonNull(found.get(row.index())))
                    .toList());
        }
    }

    private Difference compare(Row row, AccountDecider decider) {
        try {
            return Optional.of(row.values())
                    .filter(values -> !values.isEmpty())
                    .map(values -> rehearse(row, decider))
                    .filter(decision -> !decision.isMissing() || action() == Action.DELETE)
                    .map(decision -> decision.difference(row.index(), fields))
                    .orElse(Difference.unknown(row.index()));
        } catch (ConnectorException e) {
            reasonOrThrow(e);
            return Difference.unknown(row.index());
        }
    }

    @Override
    public Plan plan(Batch batch) {
        Map<Long, Plan> plans = new ConcurrentHashMap<>();
        List<Row> rows = Group.rowsOf(batch.groups());
        Set<String> inBatch = rows.stream().map(this::employeeId).collect(Collectors.toSet());
        try (AccountStore store = stores.get()) {
            AccountDecider decider = new AccountDecider(store, fields, options);
            inLanes(store, rows, row -> {
                try {
                    AccountDecision decision = rehearse(row, decider);
                    if (decision.isMissing() && action() == Action.UPDATE) {
                        batch.notFound(row, missing(row));
                    }
                    plans.put(
                            row.index(),
                            new Plan(
                                    decision.edit().map(store::plan).orElse(List.of()), notes(row, decision, inBatch)));
                } catch (ConnectorException e) {
                    batch.settle(row, Status.REJECTED, reasonOrThrow(e));
                }
            });
        }
        List<Plan> inOrder = rows.stream()
                .flatMap(row -> Stream.ofNullable(plans.get(row.index())))
                .toList();
        return new Plan(
                inOrder.stream().flatMap(plan -> plan.requests().stream()).toList(),
                inOrder.stream().flatMap(plan -> plan.notes().stream()).toList());
    }

    private List<String> notes(Row row, AccountDecision decision, Set<String> inBatch) {
        String managerId = row.values().path(fields.manager()).asText();
        return decision
                .unlinked()
                .map(why ->
                        inBatch.contains(managerId) ? "The manager %s is linked afterwards.".formatted(managerId) : why)
                .map(note -> employeeId(row) + ": " + note)
                .stream()
                .toList();
    }

    /** Nothing is written, so a later namesake's search would not see the names that this row takes. */
    private AccountDecision rehearse(Row row, AccountDecider decider) {
        AccountDecision decision = decider.decide(action(), row.values());
        fields.names().stream()
                .filter(decision.after()::hasNonNull)
                .forEach(field ->
                        decider.reserve(field, decision.after().path(field).asText()));
        return decision;
    }

    @Override
    public void send(Batch batch) {
        try (AccountStore store = stores.get()) {
            AccountDecider decider = new AccountDecider(store, fields, options);
            List<Row> rows = Group.rowsOf(batch.groups());
            Set<Long> nameless = ConcurrentHashMap.newKeySet();
            Consumer<Row> writer = row -> {
                try {
                    write(row, batch, store, decider);
                } catch (ConnectorException e) {
                    batch.settle(row, Status.REJECTED, reasonOrThrow(e));
                    if (e instanceof AccountDecider.NoFreeNameException) {
                        nameless.add(row.index());
                    }
                }
            };
            inLanes(store, rows, writer);
            if (nameless.size() < rows.size()) {
                // Try once more the rows that found no free name: another row of the batch may have freed one.
                inLanes(
                        store,
                        rows.stream()
                                .filter(row -> nameless.contains(row.index()))
                                .toList(),
                        writer);
            }
        }
    }

    /** A row waits for its manager's, and for each earlier one that could take the same name or adopt the same account. */
    private void inLanes(AccountStore store, List<Row> rows, Consumer<Row> work) {
        List<Lanes.Task> tasks = rows.stream()
                .map(row -> new Lanes.Task(
                        row,
                        Stream.of(
                                        List.of(fields.employeeId()),
                                        fields.names(),
                                        options.adoptBy().stream().toList())
                                .flatMap(List::stream)
                                .flatMap(field -> claims(field, row.values().path(field)))
                                .collect(Collectors.toSet()),
                        claims(fields.employeeId(), row.values().path(fields.manager()))
                                .collect(Collectors.toSet())))
                .toList();
        Lanes.run(tasks, store.concurrency(), work);
    }

    private static Stream<String> claims(String field, JsonNode value) {
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(each -> !AccountDecider.isEmpty(each))
                .map(each -> AccountDecider.claim(field, each.asText()));
    }

    private void write(Row row, Batch batch, AccountStore store, AccountDecider decider) {
        AccountDecision decision = decider.decide(action(), row.values());
        if (decision.isMissing()) {
            batch.notFound(row, missing(row));
            return;
        }
        batch.settle(row, Status.UNKNOWN, "It was sent, and no answer came.");
        try {
            decision.edit().ifPresent(store::apply);
            settle(row, batch, decision);
        } catch (NameTakenException e) {
            if (!decider.reserve(e.field(), e.name())) {
                throw e;
            }
            // The name may be the employee's own, from a request whose reply was lost. So start from the search.
            write(row, batch, store, decider);
        }
    }

    /** Links the managers whose accounts came later in the write. */
    @Override
    public void finish(Batch batch) {
        try (AccountStore store = stores.get()) {
            AccountDecider decider = new AccountDecider(store, fields, options);
            inLanes(store, Group.rowsOf(batch.groups()), row -> {
                try {
                    AccountDecision decision = decider.link(row.values());
                    decision.edit().ifPresent(store::apply);
                    settle(row, batch, decision);
                } catch (ConnectorException e) {
                    batch.unfinished(row, reasonOrThrow(e));
                }
            });
        }
    }

    private static void settle(Row row, Batch batch, AccountDecision decision) {
        decision.unlinked()
                .ifPresentOrElse(why -> batch.unfinished(row, why), () -> batch.settle(row, Status.APPLIED, ""));
    }

    private String missing(Row row) {
        return "No account has the %s '%s'.".formatted(fields.employeeId(), employeeId(row));
    }

    private String employeeId(Row row) {
        return row.values().path(fields.employeeId()).asText();
    }

    private static String reasonOrThrow(ConnectorException failure) {
        if (failure.kind() != ConnectorException.Kind.RECORD) {
            throw failure;
        }
        return String.valueOf(failure.getMessage());
    }
}
