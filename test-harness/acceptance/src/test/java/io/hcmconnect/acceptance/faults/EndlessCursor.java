package io.hcmconnect.acceptance.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** For each protocol that pages, replies that always say that more will follow. */
enum EndlessCursor {
    WEB_SERVICE("Get_(?!Server)\\w+_Request") {
        @Override
        String emptied(String page) {
            return page.replaceFirst("(?s)<(\\w+):Response_Data>.*</\\w+:Response_Data>", "");
        }

        @Override
        String promisingMore(String page, Step step, int serial) {
            return page.replaceFirst("Total_Results>\\d+", "Total_Results>99999");
        }
    },
    WQL("\\w+ .*/wql/.*/data") {
        @Override
        String emptied(String page) {
            return "{\"total\":0,\"data\":[]}";
        }

        @Override
        String promisingMore(String page, Step step, int serial) {
            return page.replaceFirst("\"total\":\\d+", "\"total\":99999");
        }
    },
    ODATA("GET /odata/v2/\\w+") {
        @Override
        String emptied(String page) {
            return "{\"d\":{\"results\":[]}}";
        }

        @Override
        String promisingMore(String page, Step step, int serial) {
            String link = step.kind().substring("GET ".length()) + "?$skiptoken=cursor" + serial;
            String bare = page.replaceFirst(",\"__next\":\"[^\"]*\"", "");
            return bare.substring(0, bare.lastIndexOf("}}")) + ",\"__next\":\"" + link + "\"}}";
        }
    },
    SFAPI("query|queryMore") {
        @Override
        String emptied(String page) {
            return page.replaceFirst("(?s)<(\\w+:)?sfobject\\b.*</(\\w+:)?sfobject>", "")
                    .replaceFirst("numResults>\\d+", "numResults>0");
        }

        @Override
        String promisingMore(String page, Step step, int serial) {
            return page.replace("hasMore>false", "hasMore>true")
                    .replaceFirst("querySessionId>[^<]+", "querySessionId>cursor" + serial);
        }
    };

    private final String pages;

    EndlessCursor(String pages) {
        this.pages = pages;
    }

    static Optional<EndlessCursor> of(String kindOfRequest) {
        return Stream.of(values())
                .filter(protocol -> kindOfRequest.matches(protocol.pages))
                .findFirst();
    }

    abstract String emptied(String page);

    abstract String promisingMore(String page, Step step, int serial);

    /** Sends the first page that it strikes again and again, with or without its records, each time with a new cursor. */
    Fault fault(Step step, boolean empty) {
        AtomicReference<String> first = new AtomicReference<>("");
        AtomicInteger serial = new AtomicInteger();
        return Fault.tamper(reply -> {
            String real = text(reply);
            String page = first.updateAndGet(known -> known.isEmpty() ? real : known);
            // SFAPI names a reply after its call. A queryMore with a cursor of ours gets a fault.
            String sent = promisingMore(empty ? emptied(page) : page, step, serial.incrementAndGet())
                    .replaceAll(
                            "query(More)?Response",
                            real.contains("queryResponse") ? "queryResponse" : "queryMoreResponse");
            return new Reply(200, reply.headers(), out -> out.write(sent.getBytes(UTF_8)));
        });
    }

    private static String text(Reply reply) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            reply.body().writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toString(UTF_8);
    }
}
