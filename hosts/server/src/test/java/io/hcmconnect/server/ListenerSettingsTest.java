package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.server.access.UserFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.security.Key;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListenerSettingsTest extends Served {
    @Test
    void itStartsOnlyWithAUserItsOwnStateAndAFreePort() throws IOException {
        assertThatThrownBy(() -> HcmServer.start(settings(ListenerSettings.loopback(0))))
                .hasMessageContaining("Another server is using");

        ServerSettings usual =
                settings(ListenerSettings.loopback(server().address().getPort()));
        Function<String, ServerSettings> withState = name -> new ServerSettings(
                folder,
                folder.resolve(name),
                usual.listening(),
                this,
                List.of(),
                Map.of(),
                usual.clock(),
                usual.log(),
                usual.jsonLog());
        assertThatThrownBy(() -> HcmServer.start(withState.apply("other.db")))
                .hasMessageContaining("Cannot listen on port");
        assertThatThrownBy(() -> HcmServer.start(withState.apply("out/state.db")))
                .hasMessageContaining("Keep the state file elsewhere");

        Files.delete(UserFile.of(folder).path());
        assertThatThrownBy(this::start).hasMessageContaining("hcm user add");
    }

    @Test
    void beyondLoopbackItNeedsTls() throws IOException {
        InetAddress everywhere = InetAddress.getByAddress(new byte[4]);
        assertThatThrownBy(() -> new ListenerSettings(everywhere, 0, Optional.empty(), false))
                .hasMessageContaining("need TLS");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC"})
    void itServesTlsFromPemFiles(String algorithm) throws Exception {
        KeyStore store = SelfSigned.in(folder, algorithm).store();
        Key key = store.getKey("server", PASSWORD.toCharArray());
        write(
                "cert.pem",
                SelfSigned.pem("CERTIFICATE", store.getCertificate("server").getEncoded()));
        write("key.pem", SelfSigned.pem("PRIVATE KEY", key.getEncoded()));
        write(
                "other.pem",
                SelfSigned.pem(
                        "PRIVATE KEY",
                        KeyPairGenerator.getInstance("EC")
                                .generateKeyPair()
                                .getPrivate()
                                .getEncoded()));
        assertThatThrownBy(() -> start(tls("other.pem"))).hasMessageContaining("other.pem");

        start(tls("key.pem"));
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        HttpResponse<String> answer = HttpClient.newBuilder()
                .sslContext(context)
                .build()
                .send(
                        HttpRequest.newBuilder(server().address().resolve("/api/session"))
                                .header("Content-Type", "application/json")
                                .POST(HttpRequest.BodyPublishers.ofString(
                                        "{\"name\":\"builder\",\"password\":\"" + PASSWORD + "\"}"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());

        assertThat(answer.sslSession()).isPresent();
        assertThat(answer.headers().firstValue("Set-Cookie").orElseThrow()).endsWith("; Secure");
    }

    private ListenerSettings tls(String key) {
        return new ListenerSettings(
                InetAddress.getLoopbackAddress(),
                0,
                Optional.of(new TlsFiles(folder.resolve("cert.pem"), folder.resolve(key))),
                false);
    }
}
