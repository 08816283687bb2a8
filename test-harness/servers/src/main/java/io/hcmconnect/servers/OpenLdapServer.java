package io.hcmconnect.servers;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** OpenLDAP as Debian installs it, with StartTLS and a password policy that honours locks. */
public final class OpenLdapServer implements DirectoryServer {
    /** Signs in with {@link #PASSWORD}. It may write employee IDs and not read them, and gets five entries a search. */
    public static final String RESTRICTED_USER = "cn=restricted,o=hr";

    public static final String PASSWORD = "ldap-Secret-72";

    private static final String CONFIGURATION = """
            include /etc/ldap/schema/core.schema
            include /etc/ldap/schema/cosine.schema
            include /etc/ldap/schema/inetorgperson.schema
            pidfile %1$s/pid
            TLSCertificateFile %1$s/cert.pem
            TLSCertificateKeyFile %1$s/key.pem
            moduleload back_mdb
            moduleload ppolicy
            database mdb
            directory %1$s
            dbnosync
            maxsize 1073741824
            index objectClass,employeeNumber,uid,mail eq
            suffix o=hr
            rootdn cn=admin,o=hr
            rootpw %2$s
            limits dn.exact=cn=restricted,o=hr size=5
            access to attrs=employeeNumber by dn.exact=cn=restricted,o=hr =w
            access to * by users write by anonymous auth
            overlay ppolicy
            ppolicy_default cn=policy,o=hr
            """;

    private static final String ENTRIES = """
            dn: o=hr
            objectClass: organization
            o: hr

            dn: ou=Staff,o=hr
            objectClass: organizationalUnit
            ou: Staff

            dn: cn=policy,o=hr
            objectClass: device
            objectClass: pwdPolicy
            cn: policy
            pwdAttribute: userPassword
            pwdLockout: TRUE

            dn: cn=restricted,o=hr
            objectClass: person
            cn: restricted
            sn: restricted
            userPassword: %s
            """;

    private final ServerFolder folder = new ServerFolder("openldap");
    private final Daemon daemon = new Daemon(folder, "pid");
    private final Path certificate = daemon.makeCertificate();
    private final int port = ServerFolder.freePort();

    private OpenLdapServer() {}

    public static OpenLdapServer start() {
        OpenLdapServer server = new OpenLdapServer();
        ServerFolder folder = server.folder;
        String configuration = folder.write("slapd.conf", CONFIGURATION.formatted(folder.path(), PASSWORD))
                .toString();
        folder.write("entries.ldif", ENTRIES.formatted(PASSWORD));
        folder.run(List.of("/usr/sbin/slapadd", "-f", configuration, "-l", "entries.ldif"));
        folder.run(List.of("/usr/sbin/slapd", "-f", configuration, "-h", "ldap://127.0.0.1:" + server.port));
        server.daemon.awaitPort(server.port);
        return server;
    }

    @Override
    public Map<String, String> settings() {
        return Map.of(
                "connector", "ldap",
                "url", "ldap://127.0.0.1:" + port,
                "trustedCertificates", certificate.toString(),
                "baseDn", "ou=Staff,o=hr",
                "idAttribute", "employeeNumber",
                "auth.username", "cn=admin,o=hr",
                "auth.password", PASSWORD);
    }

    @Override
    public String accountClass() {
        return "inetOrgPerson";
    }

    @Override
    public String loginAttribute() {
        return "uid";
    }

    @Override
    public void close() {
        daemon.stop();
    }
}
