package io.hcmconnect.ldap;

import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.ResultCode;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Puts one server's failures in our words. They never hold the library's own, which quote whole requests. */
record Failures(URI url) {
    ConnectorException of(LDAPException e) {
        Kind kind = switch (e.getResultCode().intValue()) {
            case ResultCode.INSUFFICIENT_ACCESS_RIGHTS_INT_VALUE -> Kind.PERMISSION;
            case ResultCode.CONFIDENTIALITY_REQUIRED_INT_VALUE, ResultCode.STRONG_AUTH_REQUIRED_INT_VALUE -> Kind.TLS;
            case ResultCode.BUSY_INT_VALUE, ResultCode.UNAVAILABLE_INT_VALUE -> Kind.UNAVAILABLE;
            case ResultCode.SIZE_LIMIT_EXCEEDED_INT_VALUE,
                    ResultCode.TIME_LIMIT_EXCEEDED_INT_VALUE,
                    ResultCode.ADMIN_LIMIT_EXCEEDED_INT_VALUE -> Kind.INCOMPLETE;
            default -> e.getResultCode().isClientSideResultCode() ? Kind.NETWORK : Kind.REFUSED;
        };
        if (Thread.currentThread().isInterrupted()) {
            return ConnectorException.interrupted(new InterruptedException());
        }
        Optional<Throwable> handshake = handshakeFailure(e);
        if (handshake.isPresent()) {
            return new ConnectorException(
                    Kind.TLS,
                    "TLS with %s failed. For a private CA, set trustedCertificates. %s"
                            .formatted(url, handshake.get().getMessage()));
        }
        String cause = causes(e)
                .filter(IOException.class::isInstance)
                .reduce((outer, inner) -> inner)
                .map(inner ->
                        inner instanceof UnknownHostException ? " The name is unknown." : " " + inner.getMessage())
                .orElse("");
        return new ConnectorException(
                kind,
                "%s: %s%s".formatted(url, words(e), cause),
                String.valueOf(e.getResultCode().intValue()),
                kind == Kind.NETWORK || kind == Kind.UNAVAILABLE,
                null);
    }

    /** Whether a connection was there, and was lost. The library also says "server down" of a certificate that it refuses. */
    static boolean isDrop(LDAPException e) {
        return e.getResultCode().isClientSideResultCode()
                && (causes(e).anyMatch(Failures::isCutOff)
                        || (e.getResultCode().equals(ResultCode.SERVER_DOWN)
                                && causes(e).noneMatch(SSLException.class::isInstance)));
    }

    private static boolean isCutOff(Throwable cause) {
        return cause instanceof EOFException
                || (cause instanceof SocketException && !(cause instanceof ConnectException));
    }

    private static Optional<Throwable> handshakeFailure(LDAPException e) {
        return causes(e)
                .filter(cause -> cause instanceof SSLException && !isDrop(e))
                .findFirst();
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }

    /** Active Directory ends its words with a zero byte. */
    static String words(LDAPException e) {
        String detail = e.getResultCode().isClientSideResultCode()
                ? ""
                : Objects.requireNonNullElse(e.getDiagnosticMessage(), "");
        return "%s (%d). %s"
                .formatted(
                        e.getResultCode().getName(),
                        e.getResultCode().intValue(),
                        detail.replaceAll("\\p{Cntrl}+", " "))
                .strip();
    }
}
