package io.hcmconnect.ldap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.DeleteRequest;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPRequest;
import io.hcmconnect.engine.account.Account;
import io.hcmconnect.engine.account.AccountEdit;
import io.hcmconnect.engine.account.AccountStore;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.ValidationProblem;
import io.hcmconnect.spi.query.Plan;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A directory's accounts, for the engine's account logic. */
final class LdapAccounts implements AccountStore {
    static final Setting ADDRESS_DOMAIN = Setting.optional(
            "addressDomain",
            Setting.Kind.TEXT,
            "Gives each new account the address NAME@DOMAIN, made of the name that it signs in with.");
    static final Setting CREATE_CONTAINERS = Setting.defaulted(
            "createContainers",
            Setting.Kind.BOOLEAN,
            "false",
            "Whether to create an organisational unit that is missing.");
    static final List<Setting> OPTIONS = List.of(ADDRESS_DOMAIN, CREATE_CONTAINERS);

    private static final Pattern MAILBOX = Pattern.compile("[\\w'+-]+(\\.[\\w'+-]+)*+");

    private final Session session;
    private final EntryType type;
    private final Directory directory;
    private final Dialect dialect;
    private final Optional<String> addressDomain;
    private final Map<String, Entry> found = new HashMap<>();
    private final AccountRequests requests;

    LdapAccounts(Session session, EntryType type, Optional<String> addressDomain, boolean createsContainers) {
        this.session = session;
        this.type = type;
        this.addressDomain = addressDomain;
        directory = type.directory();
        dialect = directory.dialect();
        requests = new AccountRequests(session, type, new Containers(session, directory.baseDn(), createsContainers));
    }

    static Optional<String> addressDomain(Settings options) {
        Optional<String> domain =
                options.optional(ADDRESS_DOMAIN, Settings::text).map(text -> text.replaceFirst("^@", ""));
        if (domain.filter(text -> !text.matches("[A-Za-z0-9.-]+")).isPresent()) {
            throw ConnectorException.invalid(
                    ValidationProblem.Code.BAD_VALUE,
                    Place.option(ADDRESS_DOMAIN.name()),
                    "The option 'addressDomain' must be a domain, such as example.com.");
        }
        return domain;
    }

    /** It looks beyond the base, or a leaver whom somebody has moved away would get a second account when rehired. */
    @Override
    public List<Account> find(String field, String value) {
        if (!type.isAttribute(field)) {
            throw ConnectorException.invalid("Accounts cannot be found by " + field + ", which is no attribute.");
        }
        Filter filter =
                Filter.and(type.instances(), Filter.equals(field, AttributeValues.write(type.typeOf(field), value)));
        List<Entry> entries = session.firstTwo(directory.root(), filter, "*", dialect.stateAttribute());
        entries.forEach(entry -> found.put(entry.getDN(), entry));
        return entries.stream()
                .map(entry -> new Account(entry.getDN(), type.values(entry)))
                .toList();
    }

    @Override
    public Optional<String> employeeIdOf(String id) {
        return directory.employeeIdOf(session, id);
    }

    @Override
    public Optional<String> objectionToName(String field, String name, Optional<Account> account, ObjectNode row) {
        Optional<DN> own = account.map(known -> DnText.parse(known.id()));
        boolean hasIt = account.filter(
                        known -> known.values().path(field).asText().equalsIgnoreCase(name))
                .isPresent();
        Optional<String> objection =
                hasIt ? Optional.empty() : dialect.objectionToName(field, name).or(() -> taken(field, name, own));
        return objection
                .or(() -> takenInContainer(field, name, own, row))
                .or(() -> field.equals(dialect.loginAttribute()) && account.isEmpty()
                        ? objectionToAddress(name, row)
                        : Optional.empty());
    }

    private Optional<String> taken(String field, String name, Optional<DN> own) {
        return dialect.holdersOf(field, name).stream()
                .flatMap(holders -> session.firstTwo(directory.root(), holders, "1.1").stream())
                .filter(holder -> !own.equals(Optional.of(DnText.parse(holder.getDN()))))
                .findAny()
                .map(holder -> "is taken");
    }

    private Optional<String> takenInContainer(String field, String name, Optional<DN> own, ObjectNode row) {
        if (!field.equals(requests.namingAttribute(own))) {
            return Optional.empty();
        }
        DN wanted = requests.dn(own, row.deepCopy().put(field, name));
        return own.equals(Optional.of(wanted))
                ? Optional.empty()
                : session.entry(wanted, "1.1").map(holder -> "is taken in " + wanted.getParentString());
    }

    private Optional<String> objectionToAddress(String name, ObjectNode row) {
        return addressDomain.flatMap(domain -> dialect.addressAttributes().stream()
                .filter(field -> !row.hasNonNull(field))
                .findFirst()
                .flatMap(field -> MAILBOX.matcher(name).matches()
                        ? taken(field, name + "@" + domain, Optional.empty()).map(any -> "is taken as an address")
                        : Optional.of("cannot be part of an address")));
    }

    @Override
    public void addDefaults(ObjectNode values) {
        JsonNode login = values.path(dialect.loginAttribute());
        Map<String, JsonNode> defaults = new LinkedHashMap<>(Map.of(EntryType.ACTIVE, values.booleanNode(true)));
        if (login.isTextual()) {
            defaults.put("cn", login);
            addressDomain.ifPresent(domain -> dialect.addressAttributes()
                    .forEach(field -> defaults.put(field, values.textNode(login.asText() + "@" + domain))));
        }
        defaults.forEach((field, value) -> {
            if (!values.hasNonNull(field)
                    && type.metadata().record().field(field).isPresent()) {
                values.set(field, value);
            }
        });
    }

    @Override
    public boolean isSame(String field, JsonNode held, JsonNode wanted) {
        return comparable(field, held).equals(comparable(field, wanted));
    }

    /** A path has an order, and an attribute's values have none. Distinguished names ignore letter case. */
    private List<String> comparable(String field, JsonNode value) {
        if (field.equals(EntryType.CONTAINER)) {
            return value.valueStream()
                    .map(name -> name.asText().strip().toLowerCase(Locale.ROOT))
                    .toList();
        }
        return Stream.of(type.encode(field, value))
                .map(bytes -> type.isDn(field)
                        ? DnText.parse(new String(bytes, StandardCharsets.UTF_8))
                                .toNormalizedString()
                        : HexFormat.of().formatHex(bytes))
                .sorted()
                .toList();
    }

    @Override
    public List<Plan.Request> plan(AccountEdit edit) {
        return steps(edit).stream().map(step -> RequestText.of(step.request())).toList();
    }

    @Override
    public void apply(AccountEdit edit) {
        Deque<LDAPRequest> undo = new ArrayDeque<>();
        try {
            for (AccountRequests.Step step : steps(edit)) {
                write(step.request());
                step.undo().ifPresent(undo::push);
            }
        } catch (ConnectorException e) {
            if (e.kind() == ConnectorException.Kind.RECORD) {
                rollBack(undo, e);
            }
            throw e;
        }
        if (edit instanceof AccountEdit.Create create) {
            requireFindable(create.values(), undo);
        }
    }

    private void write(LDAPRequest request) {
        session.write(request, new Effects(session, directory.idAttribute())::show);
    }

    /** An account that may write the employee ID and not read it would give everybody a new account in each run. */
    private void requireFindable(ObjectNode values, Deque<LDAPRequest> undo) {
        if (find(directory.idAttribute(), values.path(directory.idAttribute()).asText())
                .isEmpty()) {
            ConnectorException blind = new ConnectorException(
                    ConnectorException.Kind.PERMISSION,
                    "A new account cannot be found by its %s. Let this connection's account read and search that attribute."
                            .formatted(directory.idAttribute()));
            rollBack(undo, blind);
            throw blind;
        }
    }

    /** A rejected row promises that nothing of it was written. Where that cannot be made true, the write ends. */
    private void rollBack(Deque<LDAPRequest> undo, ConnectorException cause) {
        try {
            undo.forEach(this::write);
        } catch (ConnectorException e) {
            throw new ConnectorException(
                    ConnectorException.Kind.REFUSED,
                    "%s What had been written could not be undone. %s".formatted(cause.getMessage(), e.getMessage()),
                    e);
        }
    }

    private List<AccountRequests.Step> steps(AccountEdit edit) {
        if (edit instanceof AccountEdit.Create create) {
            return requests.create(create.values());
        } else if (edit instanceof AccountEdit.Update update) {
            return requests.update(entryInBase(update.account()), update.changes());
        }
        Entry entry = entryInBase(((AccountEdit.Delete) edit).account());
        return List.of(new AccountRequests.Step(new DeleteRequest(entry.getDN()), Optional.empty()));
    }

    private Entry entryInBase(Account account) {
        if (!DnText.parse(account.id()).isDescendantOf(directory.baseDn(), false)) {
            throw new ConnectorException(
                    ConnectorException.Kind.RECORD,
                    "The account %s is not below %s, so it is not changed. Move it there, or widen baseDn."
                            .formatted(account.id(), directory.baseDn()));
        }
        return Objects.requireNonNull(found.get(account.id()));
    }

    @Override
    public void close() {
        session.close();
    }
}
