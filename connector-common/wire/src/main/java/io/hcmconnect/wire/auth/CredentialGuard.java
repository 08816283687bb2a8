package io.hcmconnect.wire.auth;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Remembers that credentials were refused, since trying them again would lock the account. Thread-safe. */
public final class CredentialGuard {
    private volatile @Nullable ConnectorException refusal;

    /** Runs a call that sends the credentials. After a failure of kind {@code AUTHENTICATION}, throws that instead. */
    public <T> T call(Supplier<T> call) {
        ConnectorException known = refusal;
        if (known != null) {
            throw new ConnectorException(
                    known.kind(),
                    String.valueOf(known.getMessage()),
                    known.vendorCode().orElse(null),
                    false,
                    known);
        }
        try {
            return call.get();
        } catch (ConnectorException e) {
            if (e.kind() == Kind.AUTHENTICATION) {
                refusal = e;
            }
            throw e;
        }
    }
}
