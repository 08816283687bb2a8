package io.hcmconnect.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Serves a million people as short pages of {@code Get_Workers}. The simulated tenant would take minutes to make up so many
 * careers. The first pages hold contracts that have ended, of people who come again as employees on much later pages.
 */
final class MillionWorkers implements AutoCloseable {

    static final int PEOPLE = 1_000_000;
    static final int CONTRACTORS = 100_000;
    static final int ENDED_CONTRACTS = 100_000;
    private static final int WORKERS = PEOPLE + ENDED_CONTRACTS;

    private final URI schemas;
    private final HttpServer server;

    /** @param schemas a tenant, whose WSDL is passed on */
    MillionWorkers(URI schemas) throws IOException {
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
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            byte[] reply = request.isEmpty()
                    ? wsdl(exchange.getRequestURI())
                    : reply(request).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/xml");
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
        }
    }

    private byte[] wsdl(URI path) throws IOException {
        try (InputStream in = schemas.resolve(path).toURL().openStream()) {
            return in.readAllBytes();
        }
    }

    private static String reply(String request) {
        if (request.contains("Server_Timestamp_Get")) {
            return "<Server_Timestamp><Server_Timestamp_Data>2026-03-01T18:00:00Z</Server_Timestamp_Data></Server_Timestamp>";
        }
        int count = number(request, "Count");
        int first = (number(request, "Page") - 1) * count;
        return IntStream.range(first, Math.min(first + count, WORKERS))
                .mapToObj(MillionWorkers::worker)
                .collect(Collectors.joining(
                        "",
                        "<Get_Workers_Response><Response_Results><Total_Results>" + WORKERS
                                + "</Total_Results></Response_Results><Response_Data>",
                        "</Response_Data></Get_Workers_Response>"));
    }

    private static int number(String request, String element) {
        return Integer.parseInt(Pattern.compile(":" + element + ">(\\d+)")
                .matcher(request)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    private static String worker(int index) {
        int person = index % PEOPLE;
        String idType = index < ENDED_CONTRACTS + CONTRACTORS ? "Contingent_Worker_ID" : "Employee_ID";
        return "<Worker><Worker_Reference><ID type='WID'>w" + index + "</ID><ID type='" + idType + "'>" + person
                + "</ID></Worker_Reference><Worker_Data><Employment_Data><Worker_Job_Data Primary_Job='1'><Position_Data>"
                + "<Business_Title>Engineer " + person + "</Business_Title></Position_Data></Worker_Job_Data>"
                + "<Worker_Status_Data><Active>" + (index < ENDED_CONTRACTS ? 0 : 1) + "</Active>"
                + "<Hire_Date>2020-01-01</Hire_Date></Worker_Status_Data></Employment_Data></Worker_Data></Worker>";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
