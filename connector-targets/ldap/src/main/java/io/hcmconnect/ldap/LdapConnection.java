package io.hcmconnect.ldap;

import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.LDAPException;
import io.hcmconnect.engine.account.AccountTarget;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.write.Target;
import io.hcmconnect.engine.write.WritePipeline;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectionCheck.Finding;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.wire.http.Checklist;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One directory under one account. It keeps the schema, and no socket: each read and each batch opens its own. */
final class LdapConnection implements Connection, Browser, WritePipeline.Targets {
    private final Settings settings;
    private final DN baseDn;
    private final LdapServer server;
    private final QueryOperation queries = new Pipeline(this::source);
    private final WriteOperation writes = new WritePipeline(this).comparingWith(queries);
    private final Map<String, EntryType> types = new ConcurrentHashMap<>();
    private @Nullable Directory directory;

    LdapConnection(Settings settings) {
        this.settings = settings;
        server = new LdapServer(settings);
        try {
            baseDn = new DN(settings.text(LdapConnector.BASE_DN));
        } catch (LDAPException e) {
            throw LdapConnector.badSetting(
                    LdapConnector.BASE_DN, "must be a distinguished name, such as OU=Staff,DC=example,DC=com");
        }
    }

    private synchronized Directory directory() {
        if (directory == null) {
            try (Session session = server.open()) {
                directory = Directory.read(session, baseDn, settings);
            }
        }
        return directory;
    }

    private EntryType type(String object) {
        Directory known = directory();
        return types.computeIfAbsent(object, name -> new EntryType(known, known.objectClass(name)));
    }

    private EntrySource source(String object) {
        return new EntrySource(server, type(object));
    }

    @Override
    public Browser browser() {
        return this;
    }

    @Override
    public List<ObjectSummary> objects() {
        return directory().objectClasses().stream()
                .map(each -> describe(each.getNameOrOID()))
                .map(type -> new ObjectSummary(type.name(), "LDAP", type.label(), type.uses()))
                .toList();
    }

    @Override
    public ObjectType describe(String object) {
        return type(object).metadata();
    }

    @Override
    public QueryOperation queries() {
        return queries;
    }

    @Override
    public Optional<WriteOperation> writes() {
        return Optional.of(writes);
    }

    @Override
    public List<Setting> options(String object) {
        return Stream.concat(AccountTarget.OPTIONS.stream(), LdapAccounts.OPTIONS.stream())
                .toList();
    }

    @Override
    public Target target(WriteRequest request, Settings options) {
        EntryType type = type(request.object());
        if (!type.isAccount()) {
            throw ConnectorException.invalid(
                    "%s cannot be written, since it is not a class of accounts with the attribute %s. Write %s, and see the setting 'idAttribute'."
                            .formatted(
                                    request.object(),
                                    directory().idAttribute(),
                                    directory().dialect().accountClass()));
        }
        Optional<String> domain = LdapAccounts.addressDomain(options);
        return new AccountTarget(
                type.metadata(),
                request.action(),
                options,
                type.accountFields(),
                () -> new LdapAccounts(server.open(), type, domain, options.flag(LdapAccounts.CREATE_CONTAINERS)));
    }

    @Override
    public Optional<ConnectionCheck> check() {
        return Optional.of(this::findings);
    }

    private List<Finding> findings() {
        return server.checklist()
                .step(Checklist.CREDENTIALS, () -> {
                    server.open().close();
                    return "Signed in as " + settings.text(LdapConnector.USERNAME) + ".";
                })
                .step(LdapConnector.BASE_DN.name(), () -> {
                    try (Session session = server.open()) {
                        return "%s is in %s."
                                .formatted(
                                        baseDn,
                                        Directory.read(session, baseDn, settings)
                                                .root());
                    }
                })
                .advice(LdapConnector.ID_ATTRIBUTE.name(), () -> directory().checkIdAttribute())
                .advice("disabling", () -> directory().dialect().checkDisabling())
                .findings();
    }

    @Override
    public long requestCount() {
        return server.requestCount();
    }

    @Override
    public void close() {}
}
