package io.hcmconnect.engine.account;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Compares rows with the service, and says what each calls for. It only reads. A row that cannot be honoured gives a
 * {@link ConnectorException} of kind {@code RECORD}.
 */
final class AccountDecider {
    private final AccountStore store;
    private final AccountFields fields;
    private final AccountOptions options;
    private final Set<String> reservedNames = ConcurrentHashMap.newKeySet();

    /** No candidate for a name can be used. */
    static final class NoFreeNameException extends ConnectorException {
        NoFreeNameException(String field, List<String> objections) {
            super(
                    Kind.RECORD,
                    "No candidate for %s can be used: %s. Add another to the row's list."
                            .formatted(field, String.join("; ", objections)));
        }
    }

    AccountDecider(AccountStore store, AccountFields fields, AccountOptions options) {
        this.store = store;
        this.fields = fields;
        this.options = options;
    }

    /** Treats a name as taken, whatever a search says. Returns false if it was reserved already. */
    boolean reserve(String field, String name) {
        return reservedNames.add(claim(field, name));
    }

    AccountDecision decide(Action action, ObjectNode row) {
        String employeeId = row.path(fields.employeeId()).asText();
        Optional<Account> account = only(fields.employeeId(), employeeId);
        if (action == Action.DELETE) {
            return account.map(this::remove).orElseGet(() -> AccountDecision.of(account, Optional.empty()));
        }
        Optional<Account> own = account.or(() -> adopt(row));
        if (own.isEmpty()) {
            return action == Action.UPDATE ? AccountDecision.of(own, Optional.empty()) : write(own, row);
        } else if (action == Action.CREATE) {
            throw rejection("%s already has the account %s. To change it, use the action upsert."
                    .formatted(employeeId, own.get().id()));
        }
        ObjectNode wanted = row.deepCopy().without(options.createOnly());
        // The service may match an ID in any letter case. Only an adopted account needs it written.
        return write(
                own,
                account.isPresent()
                        ? wanted.without(fields.employeeId())
                        : wanted.put(fields.employeeId(), employeeId));
    }

    /** For a row that has been written, save for its manager. */
    AccountDecision link(ObjectNode row) {
        Optional<Account> account =
                only(fields.employeeId(), row.path(fields.employeeId()).asText());
        if (account.isEmpty()) {
            throw rejection("The account was written, and cannot be found again to link its manager.");
        }
        return write(account, row.deepCopy().retain(fields.manager()));
    }

    private Optional<Account> only(String field, String value) {
        List<Account> found = store.find(field, value);
        if (found.size() > 1) {
            throw rejection("Both %s and %s have the %s '%s', so neither is changed. Correct one of them."
                    .formatted(found.get(0).id(), found.get(1).id(), field, value));
        }
        return found.stream().findFirst();
    }

    /** Of a list of candidates only the first counts: the others are likely to be a namesake's. */
    private Optional<Account> adopt(ObjectNode row) {
        return options.adoptBy().flatMap(field -> {
            JsonNode value = row.path(field).isArray() ? row.path(field).path(0) : row.path(field);
            return isEmpty(value)
                    ? Optional.empty()
                    : only(field, value.asText())
                            .filter(found -> isEmpty(found.values().path(fields.employeeId())));
        });
    }

    private AccountDecision remove(Account account) {
        return options.deletesLeavers()
                ? AccountDecision.of(Optional.of(account), Optional.of(new AccountEdit.Delete(account)))
                : write(Optional.of(account), JsonTrees.object().put(fields.active(), false));
    }

    private AccountDecision write(Optional<Account> account, ObjectNode row) {
        ObjectNode held = account.map(Account::values).orElseGet(JsonTrees::object);
        ObjectNode wanted = row.deepCopy().without(fields.manager());
        for (String field : fields.names()) {
            if (row.path(field).isArray()) {
                wanted.put(field, firstFreeName(field, account, row));
            }
        }
        if (account.isEmpty()) {
            store.addDefaults(wanted);
        }
        ObjectNode before = JsonTrees.object();
        ObjectNode after = JsonTrees.object();
        wanted.properties().forEach(member -> {
            JsonNode old = held.path(member.getKey());
            if (differ(member.getKey(), old, member.getValue())) {
                before.set(member.getKey(), isEmpty(old) ? null : old);
                after.set(member.getKey(), isEmpty(member.getValue()) ? null : member.getValue());
            }
        });
        ObjectNode changes = after.deepCopy();
        Optional<String> unlinked = row.has(fields.manager())
                ? compareManagers(held.path(fields.manager()), row.path(fields.manager()), before, after, changes)
                : Optional.empty();
        Optional<AccountEdit> edit = account.isEmpty()
                ? Optional.of(new AccountEdit.Create(changes))
                : account.filter(any -> !changes.isEmpty()).map(known -> new AccountEdit.Update(known, changes));
        return new AccountDecision(account, edit, before, after, unlinked);
    }

    /**
     * Adds any change of manager to the three objects, and says why the new one cannot be linked. The old link goes
     * even then, or approvals would still reach the former manager.
     */
    private Optional<String> compareManagers(
            JsonNode link, JsonNode managerId, ObjectNode before, ObjectNode after, ObjectNode changes) {
        Optional<String> old = Optional.of(link)
                .filter(any -> !isEmpty(link))
                .map(any -> store.employeeIdOf(link.asText()).orElse(link.asText()));
        Optional<String> wanted =
                Optional.of(managerId).filter(any -> !isEmpty(managerId)).map(JsonNode::asText);
        if (old.equals(wanted)) {
            return Optional.empty();
        }
        List<Account> found =
                wanted.map(id -> store.find(fields.employeeId(), id)).orElse(List.of());
        Optional<String> newLink = found.size() == 1 ? Optional.of(found.get(0).id()) : Optional.empty();
        boolean relinks = !newLink.equals(old.map(any -> link.asText()));
        if (relinks) {
            changes.put(fields.manager(), newLink.orElse(null));
        }
        if (relinks || newLink.isEmpty()) {
            before.put(fields.manager(), old.orElse(null));
            after.put(fields.manager(), wanted.orElse(null));
        }
        return wanted.filter(any -> newLink.isEmpty())
                .map(id -> "The manager %s is not linked, and has %s."
                        .formatted(id, found.isEmpty() ? "no account yet" : "several accounts"));
    }

    /** The account's own name goes first, so that jsmith2 does not become jsmith when that is given up. */
    private String firstFreeName(String field, Optional<Account> account, ObjectNode row) {
        String own = account.map(known -> known.values().path(field).asText("")).orElse("");
        List<String> candidates = row.path(field)
                .valueStream()
                .map(name -> name.asText().strip())
                .distinct()
                .sorted(Comparator.comparing(name -> !name.equalsIgnoreCase(own)))
                .toList();
        List<String> objections = new ArrayList<>();
        for (String name : candidates) {
            Optional<String> objection = !name.equalsIgnoreCase(own) && reservedNames.contains(claim(field, name))
                    ? Optional.of("is taken")
                    : store.objectionToName(field, name, account, row);
            if (objection.isEmpty()) {
                return name;
            }
            objections.add("'%s' %s".formatted(name, objection.get()));
        }
        throw new NoFreeNameException(field, objections);
    }

    private boolean differ(String field, JsonNode held, JsonNode wanted) {
        if (isEmpty(held) || isEmpty(wanted)) {
            return isEmpty(held) != isEmpty(wanted);
        }
        return !store.isSame(field, held, wanted);
    }

    static boolean isEmpty(JsonNode value) {
        return value.isContainerNode() ? value.isEmpty() : value.asText("").isBlank();
    }

    /** A key for a field's value, equal for all spellings that a service may treat as the same. */
    static String claim(String field, String value) {
        return field + "=" + value.strip().toLowerCase(Locale.ROOT);
    }

    private static ConnectorException rejection(String reason) {
        return new ConnectorException(ConnectorException.Kind.RECORD, reason);
    }
}
