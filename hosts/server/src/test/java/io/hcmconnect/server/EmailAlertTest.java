package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.hcmconnect.spi.ConnectorException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against GreenMail, an SMTP server that shares no code with ours. */
class EmailAlertTest extends Served {
    private static final String SETTINGS = """
            email:
              host: 127.0.0.1
              port: %d
              security: %s
              username: hcm
              password: ${TOKEN}
              from: Lohnb\u00fcro <hcm@example.com>
              to: [ops@example.com, pay@example.com]
            """;
    private static final String TRUSTING = "  trustedCertificates: mail.pem\n";
    private static String certificate = "";

    private final GreenMail mail = new GreenMail(new ServerSetup[] {
        new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP).dynamicPort(),
        new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTPS).dynamicPort()
    });

    @BeforeAll
    static void makeCertificate(@TempDir Path keys) throws Exception {
        SelfSigned own = SelfSigned.in(keys, "EC");
        certificate = SelfSigned.pem(
                "CERTIFICATE", own.store().getCertificate("server").getEncoded());
        System.setProperty("greenmail.tls.keystore.file", own.file().toString());
        System.setProperty("greenmail.tls.keystore.password", PASSWORD);
    }

    @BeforeEach
    void startMail() throws IOException {
        mail.start();
        mail.setUser("hcm@example.com", "hcm", SECRET);
        write("settings/mail.pem", certificate);
    }

    @AfterEach
    void stopMail() {
        mail.stop();
    }

    @Test
    void eachRecipientHearsOnceOverTlsBesideTheWebhookAndNoTextBecomesAHeader() throws Exception {
        write("staff.yaml", FLOW + "webhook: connections/crm.yaml\n");
        configure(overTls() + TRUSTING);
        staff.tamper = items -> {
            throw new ConnectorException(
                    ConnectorException.Kind.REFUSED, "Gest\u00f6rt.\r\nBcc: thief\r\n.\r\nRSET\r\n");
        };
        run();
        run();

        assertThat(sent).hasSize(1);
        assertThat(mail.getReceivedMessages())
                .extracting(message -> message.getHeader("To", ","))
                .containsExactlyInAnyOrder("ops@example.com", "pay@example.com");
        MimeMessage alert = mail.getReceivedMessages()[0];
        assertThat(alert.getSubject()).isEqualTo("[hcm] staff: failed");
        assertThat(alert.getHeader("From", ",")).isEqualTo("=?UTF-8?Q?Lohnb=C3=BCro?= <hcm@example.com>");
        assertThat(alert.getHeader("Bcc")).isNull();
        assertThat(alert.getContent().toString()).contains("run 1: Failed. Gest\u00f6rt.", "RSET", "Raised at");

        staff.recover();
        run();
        assertThat(mail.getReceivedMessages())
                .extracting(MimeMessage::getSubject)
                .hasSize(4)
                .contains("[hcm] staff: recovered");
    }

    @Test
    void aRefusedPasswordIsNotPrintedAndTheAlertGoesOnceItWorks() throws IOException {
        mail.getUserManager().getUser("hcm").setPassword("another");
        configure(plain("none"));
        assertNotDelivered("refused the username or password");

        mail.getUserManager().getUser("hcm").setPassword(SECRET);
        pass(Duration.ofMinutes(1));
        alert();
        assertThat(mail.getReceivedMessages()).hasSize(2);
    }

    @Test
    void byDefaultAServerWithoutTlsGetsNothing() throws IOException {
        configure(plain("").replace("  security: \n", ""));
        assertNotDelivered("STARTTLS");
    }

    @Test
    void aServerWhoseCertificateIsNotTrustedGetsNothing() throws IOException {
        configure(overTls());
        assertNotDelivered("certification path");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.0.1       | mail.invalid                                    | is for loopback alone
            ops@example.com | "ops@example.com\\r\\nBcc: thief@example.com"   | 'email.to' takes addresses
            ops@example.com | "\\"a\\r\\n b\\"@example.com"                   | 'email.to' takes addresses
            ops@example.com | ops                                             | 'email.to' takes addresses
            username:       | usrname:                                        | email.username
            """, quoteCharacter = '`')
    void wrongSettingsKeepTheServerFromStarting(String right, String wrong, String advice) {
        assertThatThrownBy(() -> configure(plain("none").replace(right, wrong)))
                .hasMessageContainingAll("alerts.yaml", advice)
                .hasMessageNotContaining(SECRET);
    }

    private void assertNotDelivered(String reason) {
        staff.goDown();
        run();
        assertThat(mail.getReceivedMessages()).isEmpty();
        assertThat(String.join("\n", log)).contains("is tried again", reason).doesNotContain(SECRET);
    }

    private String plain(String security) {
        return SETTINGS.formatted(mail.getSmtp().getPort(), security);
    }

    private String overTls() {
        return SETTINGS.formatted(mail.getSmtps().getPort(), "tls");
    }

    private void configure(String settings) throws IOException {
        write("settings/alerts.yaml", settings);
        start();
    }

    private void run() {
        operator.post("/api/flows/staff/runs", "");
        alert();
    }
}
