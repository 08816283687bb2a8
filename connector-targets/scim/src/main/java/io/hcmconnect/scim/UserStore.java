package io.hcmconnect.scim;

import static io.hcmconnect.scim.UserSchema.ACTIVE;
import static io.hcmconnect.scim.UserSchema.EXTERNAL_ID;
import static io.hcmconnect.scim.UserSchema.PASSWORD;
import static io.hcmconnect.scim.UserSchema.USER_NAME;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.account.Account;
import io.hcmconnect.engine.account.AccountEdit;
import io.hcmconnect.engine.account.AccountStore;
import io.hcmconnect.engine.account.NameTakenException;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.wire.http.NotSentException;
import io.hcmconnect.wire.http.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The users of a service as accounts, for one batch. Thread-safe. */
final class UserStore implements AccountStore {
    /** Enough to see a second match among those that differ only in letter case. */
    private static final int MATCHES = 10;

    private record Write(String method, String path, Optional<ObjectNode> body) {}

    private final ScimService service;
    private final int concurrency;
    /** As they were last found, by ID. An edit keeps what a row does not speak of, such as a third email address. */
    private final Map<String, ObjectNode> resources = new ConcurrentHashMap<>();

    /** By ID. Many users have the same manager. */
    private final Map<String, String> employeeIds = new ConcurrentHashMap<>();

    UserStore(ScimService service, int concurrency) {
        this.service = service;
        this.concurrency = concurrency;
    }

    @Override
    public int concurrency() {
        return concurrency;
    }

    @Override
    public List<Account> find(String field, String value) {
        List<Account> found = new ArrayList<>();
        for (ObjectNode user : service.page(new ScimFilter(Filter.field(field).eq(value)), 1, MATCHES)
                .users()) {
            ObjectNode row = UserSchema.row(user);
            String held = row.path(field).asText("");
            // The standard makes externalId exact, whatever the service's search does.
            if (field.equals(EXTERNAL_ID) ? held.equals(value) : held.equalsIgnoreCase(value)) {
                resources.put(ScimService.idOf(user), user);
                found.add(new Account(ScimService.idOf(user), row));
            }
        }
        return found;
    }

    @Override
    public Optional<String> employeeIdOf(String id) {
        Optional<String> employeeId = Optional.ofNullable(employeeIds.get(id)).or(() -> service.externalIdOf(id));
        employeeId.ifPresent(known -> employeeIds.put(id, known));
        return employeeId;
    }

    @Override
    public Optional<String> objectionToName(String field, String name, Optional<Account> account, ObjectNode row) {
        if (account.filter(own -> own.values().path(field).asText("").equalsIgnoreCase(name))
                .isPresent()) {
            return Optional.empty();
        }
        List<Account> owners = find(field, name);
        if (account.isEmpty()
                && owners.stream()
                        .anyMatch(owner -> owner.values().path(EXTERNAL_ID).equals(row.path(EXTERNAL_ID)))) {
            // Going on to the next candidate would give the employee a second account.
            throw new ConnectorException(
                    Kind.RECORD,
                    "The user '%s' has this externalId, but the service's search by externalId does not find it."
                            .formatted(name));
        }
        return owners.stream().findAny().map(any -> "is taken");
    }

    @Override
    public void addDefaults(ObjectNode values) {
        if (!values.hasNonNull(USER_NAME)) {
            throw new ConnectorException(Kind.RECORD, "A new user needs a userName.");
        }
        values.putIfAbsent(ACTIVE, values.booleanNode(true));
    }

    @Override
    public List<Plan.Request> plan(AccountEdit edit) {
        Write write = write(edit);
        return List.of(new Plan.Request(
                service.request(write.method(), write.path()).line(),
                write.body()
                        .map(body -> (body.has(PASSWORD) ? body.put(PASSWORD, "***") : body).toString())
                        .orElse("")));
    }

    @Override
    public void apply(AccountEdit edit) {
        send(edit, write(edit));
    }

    private Write write(AccountEdit edit) {
        if (edit instanceof AccountEdit.Create create) {
            return new Write("POST", "/Users", Optional.of(UserSchema.edited(JsonTrees.object(), create.values())));
        } else if (edit instanceof AccountEdit.Delete delete) {
            return new Write("DELETE", ScimService.pathOf(delete.account().id()), Optional.empty());
        }
        String id = ((AccountEdit.Update) edit).account().id();
        ObjectNode changes = valuesOf(edit);
        String path = ScimService.pathOf(id);
        if (service.takesPatch()) {
            return new Write(
                    "PATCH", path, Optional.of(UserSchema.patch(Objects.requireNonNull(resources.get(id)), changes)));
        }
        // PUT erases what it lacks, and a search may give fewer attributes than the user has.
        if (!(service.get(path).orElse(null) instanceof ObjectNode whole)) {
            throw new ConnectorException(
                    Kind.RECORD,
                    "The user was removed from the service while it was being updated. Send the row again.");
        }
        return new Write("PUT", path, Optional.of(UserSchema.edited(whole, changes)));
    }

    private void send(AccountEdit edit, Write write) {
        Request request = write.body()
                .map(body -> service.request(write.method(), write.path(), body)
                        .carrying(Stream.ofNullable(body.path(PASSWORD).textValue())
                                .map(Secret::new)
                                .toList()))
                .orElseGet(() -> service.request(write.method(), write.path()));
        JsonNode reply;
        try {
            reply = service.send(request);
        } catch (ScimService.Refusal refusal) {
            if (refusal.status() == 404 && edit instanceof AccountEdit.Delete) {
                return;
            }
            throw isAboutTheName(refusal, valuesOf(edit))
                    ? new NameTakenException(
                            USER_NAME, valuesOf(edit).path(USER_NAME).asText(), String.valueOf(refusal.getMessage()))
                    : refusal;
        } catch (ConnectorException failure) {
            // The request may still be at work in the service. So it is not sent again, even if it does not show yet.
            if (failure instanceof NotSentException || !failure.retryable() || !showsAsDone(edit)) {
                throw failure;
            }
            return;
        }
        requireHonoured(valuesOf(edit), reply);
    }

    /** Many services keep email addresses unique too, and no other name would help with that. */
    private static boolean isAboutTheName(ScimService.Refusal refusal, ObjectNode values) {
        String detail = String.valueOf(refusal.getMessage()).toLowerCase(Locale.ROOT);
        return refusal.status() == 409
                && values.has(USER_NAME)
                && (detail.contains("username") || !detail.contains("email"));
    }

    /** Whether the service shows the edit as done. It is asked after a reply was lost. */
    private boolean showsAsDone(AccountEdit edit) {
        ObjectNode values = valuesOf(edit);
        try {
            if (edit instanceof AccountEdit.Create) {
                return find(EXTERNAL_ID, values.path(EXTERNAL_ID).asText()).size() == 1;
            } else if (edit instanceof AccountEdit.Delete delete) {
                return service.get(ScimService.pathOf(delete.account().id())).isEmpty();
            }
        } catch (ScimService.Refusal refusal) {
            // It must not pass for a refusal of the write, which would say that nothing was written.
            return false;
        }
        return service.get(
                        ScimService.pathOf(((AccountEdit.Update) edit).account().id()))
                .map(UserSchema::row)
                .filter(row -> values.propertyStream()
                        .allMatch(value -> value.getValue().equals(row.path(value.getKey()))))
                .isPresent();
    }

    /** A service may drop in silence what it does not support. That would leave a user unfindable, or a leaver active. */
    private static void requireHonoured(ObjectNode values, JsonNode reply) {
        if (!Attribute.member(reply, USER_NAME).isTextual()) {
            return;
        }
        ObjectNode row = UserSchema.row(reply);
        boolean lostId = values.has(EXTERNAL_ID) && !values.get(EXTERNAL_ID).equals(row.get(EXTERNAL_ID));
        if (lostId || (!values.path(ACTIVE).asBoolean(true) && row.path(ACTIVE).asBoolean())) {
            throw new ConnectorException(
                    Kind.REFUSED,
                    "The service answered with success, and did not keep '%s'. Check that the service supports that attribute, and lets this account write it."
                            .formatted(lostId ? EXTERNAL_ID : "active: false"));
        }
    }

    /** The values of an edit that can be read back from the service. */
    private static ObjectNode valuesOf(AccountEdit edit) {
        if (edit instanceof AccountEdit.Create create) {
            return create.values().deepCopy().without(PASSWORD);
        }
        return edit instanceof AccountEdit.Update update ? update.changes() : JsonTrees.object();
    }
}
