package io.hcmconnect.flows.pgp;

/** What the end of a file's name says about PGP. */
public final class PgpNames {
    private PgpNames() {}

    /** Whether people take such a file for encrypted, so that it must never hold plain text. */
    public static boolean promisesPgp(String name) {
        return name.matches("(?is).*\\.(pgp|gpg)");
    }

    /** Whether a message of this name is text, and not binary. */
    public static boolean isArmored(String name) {
        return name.matches("(?is).*\\.asc");
    }

    /** The name of the content: {@code pay.csv} for {@code pay.csv.pgp}. */
    public static String plain(String name) {
        return name.replaceFirst("(?i)\\.(pgp|gpg|asc)$", "");
    }

    /** Whether it names a key's settings, which can have a passphrase, and not the key's own file. */
    public static boolean isKeySettings(String name) {
        return name.matches("(?is).*\\.ya?ml");
    }
}
