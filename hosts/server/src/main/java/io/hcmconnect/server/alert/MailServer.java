package io.hcmconnect.server.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.engine.file.TrustedCertificates;
import io.hcmconnect.engine.settings.Loopback;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.Setting.Kind;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** The SMTP server that takes alerts, and who gets them. */
final class MailServer {
    private static final Setting HOST = Setting.required("email.host", Kind.TEXT, "The SMTP server.");
    private static final Setting PORT = Setting.optional("email.port", Kind.INTEGER, "587, or 465 with 'tls'.")
            .between(1, 65_535);
    private static final Setting SECURITY = Setting.defaulted(
                    "email.security", Kind.TEXT, "starttls", "How TLS begins. 'none' is for loopback alone.")
            .oneOf("starttls", "tls", "none");
    private static final Setting USERNAME = Setting.optional("email.username", Kind.TEXT, "Who signs in.");
    private static final Setting PASSWORD = Setting.optional("email.password", Kind.SECRET, "Their password.");
    private static final Setting TRUSTED = Setting.optional(
            "email.trustedCertificates", Kind.FILE, "A PEM file of certificates to trust besides Java's own.");
    private static final Setting FROM = Setting.required("email.from", Kind.TEXT, "The sender's address.");
    private static final Setting TO = Setting.required("email.to", Kind.LIST, "The recipients' addresses.");
    static final List<Setting> SETTINGS = List.of(HOST, PORT, SECURITY, USERNAME, PASSWORD, TRUSTED, FROM, TO);

    private static final Pattern LINE_BREAKING = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");
    private static final String TIMEOUT_MILLIS = "20000";

    private final Settings settings;
    private final InternetAddress from;
    private final Session session;

    /** Sends nothing. */
    MailServer(Settings settings) {
        if (settings.text(SECURITY).equals("none") && !Loopback.isHost(settings.text(HOST))) {
            throw ConnectorException.invalid(
                    "Alerts name employees, so 'email.security: none' is for loopback alone. Use starttls or tls.");
        } else if (settings.has(USERNAME) != settings.has(PASSWORD)) {
            throw ConnectorException.invalid("Give both 'email.username' and 'email.password', or neither.");
        }
        settings.list(TO).forEach(text -> address(TO, text));
        this.settings = settings;
        this.from = address(FROM, settings.text(FROM));
        this.session = Session.getInstance(properties(settings));
    }

    List<String> recipients() {
        return settings.list(TO).stream().distinct().toList();
    }

    /** @throws ConnectorException whose message holds no secret */
    void send(String to, String subject, String text) {
        try (Transport transport = session.getTransport("smtp")) {
            MimeMessage message = new MimeMessage(session);
            message.setFrom(from);
            message.setRecipient(Message.RecipientType.TO, address(TO, to));
            message.setSubject(LINE_BREAKING.matcher(subject).replaceAll(" "), UTF_8.name());
            // Keeps out-of-office replies away.
            message.setHeader("Auto-Submitted", "auto-generated");
            message.setText(text, UTF_8.name());
            message.saveChanges();
            transport.connect(
                    settings.optional(USERNAME, Settings::text).orElse(null),
                    settings.has(PASSWORD) ? settings.secret(PASSWORD).reveal() : null);
            transport.sendMessage(message, message.getAllRecipients());
        } catch (MessagingException e) {
            throw failure(e);
        }
    }

    /** The server's answer to a sign-in could quote the password, so only that is left out. */
    private static ConnectorException failure(MessagingException cause) {
        if (cause instanceof AuthenticationFailedException) {
            return new ConnectorException(
                    ConnectorException.Kind.AUTHENTICATION, "The mail server refused the username or password.");
        }
        Throwable reason = cause.getCause() == null ? cause : cause.getCause();
        ConnectorException.Kind kind = cause instanceof SendFailedException
                ? ConnectorException.Kind.REFUSED
                : reason instanceof SSLException ? ConnectorException.Kind.TLS : ConnectorException.Kind.NETWORK;
        return new ConnectorException(
                kind,
                "The mail server did not take it: "
                        + String.valueOf(reason.getMessage()).strip());
    }

    private static Properties properties(Settings settings) {
        String security = settings.text(SECURITY);
        Properties properties = new Properties();
        properties.put("mail.from", settings.text(FROM));
        properties.put("mail.smtp.host", settings.text(HOST));
        properties.put(
                "mail.smtp.port",
                settings.optional(PORT, Settings::integer)
                        .orElse(security.equals("tls") ? 465 : 587)
                        .toString());
        properties.put("mail.smtp.ssl.enable", String.valueOf(security.equals("tls")));
        properties.put("mail.smtp.starttls.enable", String.valueOf(security.equals("starttls")));
        properties.put("mail.smtp.starttls.required", String.valueOf(security.equals("starttls")));
        properties.put("mail.smtp.ssl.checkserveridentity", "true");
        properties.put("mail.smtp.socketFactory.fallback", "false");
        // The alert has gone by then, and must not be sent again for want of a goodbye.
        properties.put("mail.smtp.quitwait", "false");
        properties.put("mail.smtp.connectiontimeout", TIMEOUT_MILLIS);
        properties.put("mail.smtp.timeout", TIMEOUT_MILLIS);
        try {
            properties.put(
                    "mail.smtp.ssl.socketFactory",
                    new TrustedCertificates(settings.optional(TRUSTED, Settings::file), TRUSTED)
                            .context()
                            .getSocketFactory());
        } catch (GeneralSecurityException | IOException e) {
            throw ConnectorException.invalid("Cannot use 'email.trustedCertificates': " + e.getMessage());
        }
        return properties;
    }

    /** A line break could start a header or an SMTP command of its own, and the library lets a folded one pass. */
    private static InternetAddress address(Setting setting, String text) {
        try {
            InternetAddress address = new InternetAddress(text, true);
            if (LINE_BREAKING.matcher(text).find() || address.isGroup()) {
                throw new AddressException("It must be one address on one line");
            }
            address.setPersonal(address.getPersonal(), UTF_8.name());
            return address;
        } catch (AddressException | IOException e) {
            throw ConnectorException.invalid(
                    "'%s' takes addresses such as ops@example.com. %s.".formatted(setting.name(), e.getMessage()));
        }
    }
}
