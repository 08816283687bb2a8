package io.hcmconnect.ldap;

import com.unboundid.asn1.ASN1OctetString;
import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPConnection;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.LDAPRequest;
import com.unboundid.ldap.sdk.LDAPResult;
import com.unboundid.ldap.sdk.LDAPSearchException;
import com.unboundid.ldap.sdk.ResultCode;
import com.unboundid.ldap.sdk.SearchRequest;
import com.unboundid.ldap.sdk.SearchResult;
import com.unboundid.ldap.sdk.SearchScope;
import com.unboundid.ldap.sdk.controls.SimplePagedResultsControl;
import com.unboundid.ldap.sdk.schema.Schema;
import io.hcmconnect.engine.paging.BackgroundThreads;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A signed-in socket, for one thread. If the directory drops it, the request goes again on a new one. */
final class Session implements AutoCloseable {
    private static final int MOST_TRIES = 3;

    private final Supplier<LDAPConnection> sockets;
    private final SignIn signIn;
    private final Failures failures;
    private final AtomicLong requests;
    private final BackgroundThreads.Registration abort;
    private volatile @Nullable LDAPConnection connection;
    private int drops;

    interface SignIn {
        void on(LDAPConnection connection) throws LDAPException;
    }

    private interface Request<T> {
        T send(LDAPConnection connection) throws LDAPException;
    }

    /** @param signIn connects the new socket that it is given */
    Session(Supplier<LDAPConnection> sockets, SignIn signIn, Failures failures, AtomicLong requests) {
        this.sockets = sockets;
        this.signIn = signIn;
        this.failures = failures;
        this.requests = requests;
        abort = BackgroundThreads.onCancel(this::drop);
    }

    void connect() {
        call(connection -> connection);
    }

    Optional<Entry> entry(DN dn, String... attributes) {
        return call(connection -> {
            try {
                return Optional.ofNullable(connection.getEntry(DnText.of(dn), attributes));
            } catch (LDAPException e) {
                // The entry is in a child domain.
                if (e.getResultCode().equals(ResultCode.REFERRAL)) {
                    return Optional.empty();
                } else if (e.getResultCode().equals(ResultCode.INVALID_DN_SYNTAX)) {
                    throw new ConnectorException(
                            Kind.RECORD, "The directory refused the name %s: %s".formatted(dn, Failures.words(e)));
                }
                throw e;
            }
        });
    }

    Optional<Schema> schema() {
        return Optional.ofNullable(call(LDAPConnection::getSchema));
    }

    /** Up to two matches, which is enough to tell one from several. */
    List<Entry> firstTwo(DN base, Filter filter, String... attributes) {
        SearchRequest request = new SearchRequest(DnText.of(base), SearchScope.SUB, filter, attributes);
        request.setSizeLimit(2);
        return call(connection -> {
            try {
                return List.copyOf(connection.search(request).getSearchEntries());
            } catch (LDAPSearchException e) {
                if (e.getResultCode().equals(ResultCode.SIZE_LIMIT_EXCEEDED) && e.getEntryCount() >= 2) {
                    return List.copyOf(e.getSearchEntries());
                }
                throw e;
            }
        });
    }

    /** @param goesOn takes each entry, and says whether more are wanted */
    void page(SearchRequest request, int pageSize, Predicate<Entry> goesOn) {
        ASN1OctetString cookie = new ASN1OctetString();
        do {
            request.setControls(new SimplePagedResultsControl(pageSize, cookie, true));
            // A server knows a search's place only on the connection that began it.
            SearchResult page =
                    call(cookie.getValueLength() == 0 ? MOST_TRIES : 1, connection -> connection.search(request));
            if (!page.getSearchEntries().stream().allMatch(goesOn)) {
                return;
            }
            try {
                SimplePagedResultsControl next = SimplePagedResultsControl.get(page);
                cookie = next == null ? new ASN1OctetString() : next.getCookie();
            } catch (LDAPException e) {
                throw failures.of(e);
            }
        } while (cookie.getValueLength() > 0);
    }

    /**
     * After a drop the very same request goes again, and nothing is decided anew. The first may still be at work, and a
     * fresh look could then find its name taken, and make a second account under the next.
     *
     * @param isDone asked if the repeat is refused, as it is when the first has been carried out
     * @throws ConnectorException of kind {@code RECORD} if the server refuses it for this entry
     */
    void write(LDAPRequest request, Predicate<LDAPRequest> isDone) {
        int dropsBefore = drops;
        LDAPResult result = call(connection -> {
            LDAPResult answer = connection.processOperation(request);
            if (answer.getResultCode().isClientSideResultCode()) {
                throw new LDAPException(answer);
            }
            return answer;
        });
        if (!result.getResultCode().equals(ResultCode.SUCCESS) && !(drops > dropsBefore && isDone.test(request))) {
            LDAPException refusal = new LDAPException(result);
            ConnectorException failure = failures.of(refusal);
            // Rights go by entry: Active Directory protects its administrators' accounts from delegated ones.
            throw failure.kind() == Kind.REFUSED || failure.kind() == Kind.PERMISSION
                    ? new ConnectorException(Kind.RECORD, "The directory refused it: " + Failures.words(refusal))
                    : failure;
        }
    }

    private <T> T call(Request<T> request) {
        return call(MOST_TRIES, request);
    }

    private <T> T call(int tries, Request<T> request) {
        if (Thread.currentThread().isInterrupted()) {
            throw ConnectorException.interrupted(new InterruptedException());
        }
        try {
            LDAPConnection open = signedIn();
            requests.incrementAndGet();
            return request.send(open);
        } catch (LDAPException e) {
            if (tries == 1 || !Failures.isDrop(e)) {
                throw failures.of(e);
            }
            drop();
            drops++;
            return call(tries - 1, request);
        }
    }

    private LDAPConnection signedIn() throws LDAPException {
        LDAPConnection open = connection;
        if (open == null) {
            open = sockets.get();
            connection = open;
            try {
                signIn.on(open);
            } catch (LDAPException | RuntimeException e) {
                drop();
                throw e;
            }
        }
        return open;
    }

    private void drop() {
        LDAPConnection open = connection;
        connection = null;
        if (open != null) {
            open.closeWithoutUnbind();
        }
    }

    @Override
    public void close() {
        abort.close();
        Optional.ofNullable(connection).ifPresent(LDAPConnection::close);
    }
}
