package io.hcmconnect.server.alert;

/** One recipient of alerts. Each is tried apart, so that one that is down costs the others no alert and no repeat. */
sealed interface Channel {
    String EMAIL = "email ";
    String WEBHOOK = "webhook ";

    /** As the agenda stores it. */
    String text();

    static Channel parse(String text) {
        return text.startsWith(EMAIL)
                ? new Email(text.substring(EMAIL.length()))
                : new Webhook(text.substring(WEBHOOK.length()));
    }

    record Email(String address) implements Channel {
        @Override
        public String text() {
            return EMAIL + address;
        }
    }

    record Webhook(String endpoint) implements Channel {
        @Override
        public String text() {
            return WEBHOOK + endpoint;
        }
    }
}
