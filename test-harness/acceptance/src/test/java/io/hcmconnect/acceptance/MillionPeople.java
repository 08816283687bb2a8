package io.hcmconnect.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLConnection;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Serves the people of {@link MillionWorkers} as a snapshot of {@code PerPerson}. */
final class MillionPeople implements AutoCloseable {
    private static final int PAGE = 1000;
    private static final String TOKEN = "&$skiptoken=";

    private final URI schemas;
    private final HttpServer server;

    /** @param schemas a tenant, which answers every other request */
    MillionPeople(URI schemas) throws IOException {
        this.schemas = schemas;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String address = exchange.getRequestURI().toString();
            byte[] reply;
            if (address.contains("paging=snapshot")) {
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.getResponseHeaders().set("X-SF-Paging", "snapshot");
                reply = page(address).getBytes(UTF_8);
            } else {
                URLConnection tenant = schemas.resolve(address).toURL().openConnection();
                tenant.setRequestProperty(
                        "Authorization", exchange.getRequestHeaders().getFirst("Authorization"));
                try (InputStream in = tenant.getInputStream()) {
                    reply = in.readAllBytes();
                }
                exchange.getResponseHeaders().set("Content-Type", tenant.getContentType());
            }
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
        }
    }

    private String page(String address) {
        int token = address.indexOf(TOKEN);
        int first = token < 0 ? 0 : Integer.parseInt(address.substring(token + TOKEN.length()));
        String next = first + PAGE == MillionWorkers.PEOPLE
                ? ""
                : ",\"__next\":\"" + url() + (token < 0 ? address : address.substring(0, token)) + TOKEN
                        + (first + PAGE) + "\"";
        return IntStream.range(first, first + PAGE)
                .mapToObj(MillionPeople::person)
                .collect(Collectors.joining(",", "{\"d\":{\"results\":[", "]" + next + "}}"));
    }

    private static String person(int index) {
        boolean converted = index < MillionWorkers.ENDED_CONTRACTS;
        boolean contractor = !converted && index < MillionWorkers.ENDED_CONTRACTS + MillionWorkers.CONTRACTORS;
        String contract = converted ? employment(index + "-0", true, true) + "," : "";
        return "{\"personIdExternal\":\"" + index + "\",\"employmentNav\":{\"results\":[" + contract
                + employment(Integer.toString(index), contractor, false) + "]}}";
    }

    /** A contract of 2018 that has ended, or an employment since 2020. */
    private static String employment(String userId, boolean contingent, boolean ended) {
        String dates = ended
                ? "\"/Date(1514764800000)/\",\"endDate\":\"/Date(1546214400000)/\""
                : "\"/Date(1577836800000)/\",\"endDate\":null";
        return "{\"userId\":\"" + userId + "\",\"startDate\":" + dates
                + ",\"assignmentClass\":\"ST\",\"isContingentWorker\":" + contingent
                + ",\"jobInfoNav\":{\"results\":[{\"seqNumber\":\"1\",\"jobTitle\":\"Engineer " + userId
                + "\",\"emplStatusNav\":{\"externalCode\":\"" + (ended ? "T" : "A") + "\"}}]}}";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
