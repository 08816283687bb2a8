package io.hcmconnect.tenants.server;

import java.time.Duration;
import java.util.function.UnaryOperator;

/** What goes wrong with one request. */
public sealed interface Fault {
    /** The connection ends with a TCP reset, before the request is processed. */
    static Fault reset() {
        return Break.RESET;
    }

    /** The request is processed, and then the connection is dropped with no reply. */
    static Fault lostReply() {
        return Break.LOST_REPLY;
    }

    /** The connection is dropped half-way through the body. */
    static Fault cutOff() {
        return Break.CUT_OFF;
    }

    /** The connection ends with a TCP reset half-way through the body. */
    static Fault resetInBody() {
        return Break.RESET_IN_BODY;
    }

    /** A header is sent a byte at a time, and never ends. */
    static Fault endlessHead() {
        return Break.ENDLESS_HEAD;
    }

    /** Half of the body is sent, and then one space after another, slowly and for ever. */
    static Fault endlessBody() {
        return Break.ENDLESS_BODY;
    }

    /** The whole body is sent, and then one space after another, slowly and for ever. */
    static Fault endlessPadding() {
        return Break.ENDLESS_PADDING;
    }

    /** Half of the body is sent, as a message that HTTP finds complete. */
    static Fault shortBody() {
        return Break.SHORT_BODY;
    }

    /** Half of the body is sent, and then nothing more until either side closes. */
    static Fault stallInBody() {
        return Break.STALL_IN_BODY;
    }

    /** Nothing is sent for this long; then the request is served. */
    static Fault stall(Duration duration) {
        return new Stall(duration);
    }

    /** The body is sent a few bytes at a time, with a pause after each. */
    static Fault trickle(int bytes, Duration pause) {
        return new Trickle(bytes, pause);
    }

    /** 429 without {@code Retry-After}. */
    static Fault throttled() {
        return answer(Reply.of(429, Reply.TEXT, "Too Many Requests"));
    }

    /** 429 with {@code Retry-After}, in whole seconds. */
    static Fault throttled(Duration retryAfter) {
        return answer(Reply.of(429, Reply.TEXT, "Too Many Requests")
                .withHeader("Retry-After", Long.toString(retryAfter.toSeconds())));
    }

    /** 503 in plain text. */
    static Fault unavailable() {
        return answer(Reply.of(503, Reply.TEXT, "Service Unavailable"));
    }

    /** 503 with {@code Retry-After}, in whole seconds. */
    static Fault unavailable(Duration retryAfter) {
        return answer(Reply.of(503, Reply.TEXT, "Service Unavailable")
                .withHeader("Retry-After", Long.toString(retryAfter.toSeconds())));
    }

    /** A maintenance page in HTML, under a status such as 200 or 503. */
    static Fault html(int status) {
        return answer(Reply.of(
                status,
                Reply.HTML,
                "<!DOCTYPE html><html><head><title>Planned maintenance</title></head>"
                        + "<body><p>The service is being updated.<br>Please try again later.</body></html>"));
    }

    /** 302 to a location, which may be relative. */
    static Fault redirect(String location) {
        return answer(Reply.empty(302).withHeader("Location", location));
    }

    /** This reply is sent, and the request is not processed. */
    static Fault answer(Reply reply) {
        return new Answer(reply);
    }

    /** The action runs, and then the request is served: for an edit between two pages, or to wait on a latch. */
    static Fault before(Runnable action) {
        return new Before(action);
    }

    /** The request is processed, and the function's reply is sent in place of the service's. */
    static Fault tamper(UnaryOperator<Reply> change) {
        return new Tamper(change);
    }

    enum Break implements Fault {
        RESET,
        LOST_REPLY,
        CUT_OFF,
        SHORT_BODY,
        STALL_IN_BODY,
        RESET_IN_BODY,
        ENDLESS_HEAD,
        ENDLESS_BODY,
        ENDLESS_PADDING
    }

    record Stall(Duration duration) implements Fault {}

    record Trickle(int bytes, Duration pause) implements Fault {}

    record Answer(Reply reply) implements Fault {}

    record Tamper(UnaryOperator<Reply> change) implements Fault {}

    record Before(Runnable action) implements Fault {}
}
