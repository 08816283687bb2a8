package io.hcmconnect.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.LDAPException;
import io.hcmconnect.servers.DirectoryServer;
import io.hcmconnect.tenants.server.Tenant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;

/** Surnames name the accounts, so that each edit of one is a rename, and namesakes compete for it. */
abstract class DirectoryHistories extends TargetHistories {
    private final DirectoryAdmin admin;

    DirectoryHistories(DirectoryServer server) {
        admin = new DirectoryAdmin(server);
    }

    @AfterEach
    void stop() {
        admin.close();
    }

    @Override
    int port() {
        return admin.url().getPort();
    }

    @Override
    String connection(int port) {
        Map<String, String> settings = new HashMap<>(admin.server.settings());
        settings.put("url", admin.url().getScheme() + "://127.0.0.1:" + port);
        return Tenant.yaml(settings);
    }

    @Override
    String delivery() {
        // In OpenLDAP the common name need not be unique, and takes no candidates.
        boolean named = !admin.server.loginAttribute().equals("uid");
        String commonName = named ? "[lastName, \"lastName + ' ' + employeeId\"]" : "lastName";
        return """
                map:
                  %1$s: employeeId
                  active: true
                  %2$s: [lastName, "'u' + employeeId"]
                  cn: %4$s
                  givenName: firstName
                  sn: lastName
                  title: jobTitle
                  managerId: managerId
                target: {connection: target.yaml, object: %3$s, action: upsert}
                onDelete: {target: {action: delete}, map: {%1$s: change.key}}
                """.formatted(
                        admin.idAttribute(), admin.server.loginAttribute(), admin.server.accountClass(), commonName);
    }

    @Override
    List<Person> held() throws LDAPException {
        List<Entry> accounts = admin.accounts();
        assertThat(accounts)
                .extracting(account -> account.getAttributeValue(admin.idAttribute()))
                .doesNotHaveDuplicates();
        Map<String, String> idsByDn = accounts.stream()
                .collect(Collectors.toMap(Entry::getDN, account -> account.getAttributeValue(admin.idAttribute())));
        return accounts.stream()
                .filter(DirectoryAdmin::isEnabled)
                .map(account -> new Person(
                        account.getAttributeValue(admin.idAttribute()),
                        account.getAttributeValue("givenName"),
                        account.getAttributeValue("sn"),
                        Objects.requireNonNullElse(account.getAttributeValue("title"), ""),
                        Optional.ofNullable(account.getAttributeValue("manager"))
                                .map(dn -> idsByDn.getOrDefault(dn, dn))
                                .orElse("")))
                .toList();
    }

    @Override
    Predicate<String> linkable() throws LDAPException {
        return admin.accounts().stream()
                .map(account -> account.getAttributeValue(admin.idAttribute()))
                .toList()::contains;
    }
}
