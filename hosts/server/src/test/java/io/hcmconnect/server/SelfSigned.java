package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;

/** A key and a certificate for loopback, under the alias {@code server}. */
record SelfSigned(Path file, KeyStore store) {
    static SelfSigned in(Path folder, String algorithm) throws Exception {
        Path file = folder.resolve("store.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        algorithm,
                        "-keysize",
                        algorithm.equals("RSA") ? "2048" : "256",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "san=ip:127.0.0.1,ip:::1",
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        Served.PASSWORD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        return new SelfSigned(file, KeyStore.getInstance(file.toFile(), Served.PASSWORD.toCharArray()));
    }

    static String pem(String kind, byte[] content) {
        return "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END " + kind
                + "-----\n";
    }
}
