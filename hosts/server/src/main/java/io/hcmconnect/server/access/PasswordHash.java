package io.hcmconnect.server.access;

import io.hcmconnect.spi.ConnectorException;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** A salted PBKDF2-HMAC-SHA256 hash, with its salt and key in hexadecimal. */
public record PasswordHash(int iterations, String salt, String key) {
    private static final int ITERATIONS = 600_000;
    private static final int SHORTEST = 12;
    private static final Pattern TEXT =
            Pattern.compile("pbkdf2-sha256\\$([1-9]\\d{0,7})\\$([0-9a-f]{32})\\$([0-9a-f]{64})");

    /** @throws ConnectorException of kind {@code INVALID} if the password is too short */
    public static PasswordHash of(String password) {
        return of(password, ITERATIONS);
    }

    public static PasswordHash of(String password, int iterations) {
        if (password.length() < SHORTEST) {
            throw ConnectorException.invalid("A password needs at least " + SHORTEST + " characters.");
        }
        String salt = Tokens.random(16);
        return new PasswordHash(iterations, salt, derive(password, salt, iterations));
    }

    static Optional<PasswordHash> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches()
                ? Optional.of(new PasswordHash(Integer.parseInt(parts.group(1)), parts.group(2), parts.group(3)))
                : Optional.empty();
    }

    /** Slow on purpose. */
    boolean matches(String password) {
        return Tokens.same(key, derive(password, salt, iterations));
    }

    String text() {
        return "pbkdf2-sha256$" + iterations + "$" + salt + "$" + key;
    }

    @Override
    public String toString() {
        return "(hash)";
    }

    private static String derive(String password, String salt, int iterations) {
        try {
            PBEKeySpec spec =
                    new PBEKeySpec(password.toCharArray(), HexFormat.of().parseHex(salt), iterations, 256);
            return HexFormat.of()
                    .formatHex(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                            .generateSecret(spec)
                            .getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
