package io.hcmconnect.ldap;

import com.unboundid.ldap.sdk.LDAPConnection;
import com.unboundid.ldap.sdk.LDAPConnectionOptions;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.extensions.StartTLSExtendedRequest;
import com.unboundid.util.ssl.HostNameSSLSocketVerifier;
import io.hcmconnect.engine.file.TrustedCertificates;
import io.hcmconnect.engine.settings.Loopback;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.wire.auth.CredentialGuard;
import io.hcmconnect.wire.http.Checklist;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** Where a directory is, and how to sign in to it. Thread-safe. */
final class LdapServer {
    private static final Pattern URL =
            Pattern.compile("(?i)(ldaps?)://([a-z0-9.-]+|\\[[\\p{XDigit}:.]+])(?::([1-9]\\d{0,4}))?/?");

    private final Settings settings;
    private final URI url;
    private final boolean startTls;
    private final TrustedCertificates trusted;
    private final CredentialGuard guard = new CredentialGuard();
    private final AtomicLong requests = new AtomicLong();
    private @Nullable SSLContext tls;

    LdapServer(Settings settings) {
        this.settings = settings;
        url = parse(settings.text(LdapConnector.URL));
        Optional<Path> certificates = settings.optional(LdapConnector.TRUSTED_CERTIFICATES, Settings::file);
        startTls = !isLdaps() && (certificates.isPresent() || !Loopback.isHost(url.getHost()));
        trusted = new TrustedCertificates(certificates, LdapConnector.TRUSTED_CERTIFICATES);
    }

    /** The text is never shown, since it can hold a password. */
    private static URI parse(String text) {
        Matcher parts = URL.matcher(text);
        if (parts.matches()) {
            String scheme = parts.group(1).toLowerCase(Locale.ROOT);
            int port = Optional.ofNullable(parts.group(3))
                    .map(Integer::parseInt)
                    .orElse(scheme.equals("ldaps") ? 636 : 389);
            URI url = URI.create(scheme + "://" + parts.group(2) + ":" + port);
            if (url.getHost() != null && port <= 0xFFFF) {
                return url;
            }
        }
        throw LdapConnector.badSetting(
                LdapConnector.URL, "must be one address such as ldaps://dc1.example.com, without a user or a base");
    }

    private boolean isLdaps() {
        return url.getScheme().equals("ldaps");
    }

    Checklist checklist() {
        return new Checklist(url, isLdaps() || startTls);
    }

    long requestCount() {
        return requests.get();
    }

    Session open() {
        Session session = new Session(
                () -> new LDAPConnection(isLdaps() ? tls().getSocketFactory() : null, options()),
                this::signIn,
                new Failures(url),
                requests);
        try {
            return guard.call(() -> {
                session.connect();
                return session;
            });
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private void signIn(LDAPConnection connection) throws LDAPException {
        connection.connect(url.getHost(), url.getPort());
        if (startTls) {
            startTls(connection);
        }
        String user = settings.text(LdapConnector.USERNAME);
        try {
            connection.bind(user, settings.secret(LdapConnector.PASSWORD).reveal());
        } catch (LDAPException e) {
            if (new Failures(url).of(e).kind() == Kind.REFUSED) {
                throw new ConnectorException(
                        Kind.AUTHENTICATION,
                        "%s refused the credentials of %s: %s".formatted(url, user, Failures.words(e)));
            }
            throw e;
        }
    }

    private void startTls(LDAPConnection connection) throws LDAPException {
        try {
            requests.incrementAndGet();
            // It throws unless the server agrees, so the password never goes in the clear.
            connection.processExtendedOperation(new StartTLSExtendedRequest(tls()));
        } catch (LDAPException e) {
            if (!e.getResultCode().isClientSideResultCode()) {
                throw new ConnectorException(Kind.TLS, url + " does not offer TLS: " + Failures.words(e));
            }
            throw e;
        }
    }

    private LDAPConnectionOptions options() {
        Duration timeout = settings.duration(LdapConnector.TIMEOUT);
        LDAPConnectionOptions options = new LDAPConnectionOptions();
        options.setConnectTimeoutMillis((int) Math.min(timeout.toMillis(), Integer.MAX_VALUE));
        options.setResponseTimeoutMillis(timeout.toMillis());
        // Otherwise the library allows StartTLS 50 ms, and closes the socket when a busy machine takes longer.
        options.setUseSynchronousMode(true);
        // A referral would take the password to another server.
        options.setFollowReferrals(false);
        options.setSSLSocketVerifier(new HostNameCheck());
        return options;
    }

    private synchronized SSLContext tls() {
        if (tls == null) {
            try {
                tls = trusted.context();
            } catch (GeneralSecurityException | IOException e) {
                throw new ConnectorException(Kind.TLS, "TLS cannot be set up: " + e.getMessage(), e);
            }
        }
        return tls;
    }

    /** The library's check, with a failure that can be told from one of the network. */
    private static final class HostNameCheck extends com.unboundid.util.ssl.SSLSocketVerifier {
        @Override
        public void verifySSLSocket(String host, int port, SSLSocket socket) throws LDAPException {
            try {
                new HostNameSSLSocketVerifier(true).verifySSLSocket(host, port, socket);
            } catch (LDAPException e) {
                throw new LDAPException(
                        e.getResultCode(),
                        "",
                        new SSLPeerUnverifiedException("The certificate is not that of " + host + "."));
            }
        }
    }
}
