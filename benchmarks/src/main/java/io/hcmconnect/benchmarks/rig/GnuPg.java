package io.hcmconnect.benchmarks.rig;

import java.io.IOException;
import java.nio.file.Files;

/** The machine's {@code gpg}, with a new key ring. It has one RSA key, which signs and encrypts. */
public final class GnuPg implements AutoCloseable {
    public static final String USER = "payroll@example.com";

    /** Files in the suite's folder, where a server looks for keys. */
    public static final String PUBLIC_KEY = "keys/public.asc";

    public static final String PRIVATE_KEY = "keys/private.asc";

    private final Bench bench;

    private GnuPg(Bench bench) {
        this.bench = bench;
    }

    public static GnuPg withNewKey(Bench bench) throws IOException, InterruptedException {
        Files.createDirectory(bench.file("gnupg"));
        Files.createDirectory(bench.file("keys"));
        GnuPg gpg = new GnuPg(bench);
        gpg.command("--passphrase=", "--quick-generate-key", USER, "rsa3072", "sign,encr", "never")
                .run();
        gpg.command("--armor", "--export").run(bench.file(PUBLIC_KEY));
        gpg.command("--armor", "--export-secret-keys").run(bench.file(PRIVATE_KEY));
        return gpg;
    }

    public Command command(Object... arguments) {
        return bench.command("gpg", "--homedir", bench.file("gnupg"), "--batch").with(arguments);
    }

    /** Ends the agent that this key ring has started. */
    @Override
    public void close() throws IOException {
        try {
            bench.command("gpgconf", "--homedir", bench.file("gnupg"), "--kill", "gpg-agent")
                    .run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
