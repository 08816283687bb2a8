package io.hcmconnect.acceptance.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.acceptance.Run;
import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Tenant;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The program that {@link SmallHeapIT} runs. For each input that is past a limit, it prints a name and the outcome. */
final class Oversized {
    static final String END = "The end";

    /** Far more than the heap holds, so that what is not refused fails some other way. */
    private static final int ENDLESS = 200 << 20;

    /** How each kind of excess starts, and the piece that then repeats, in which {@code #} counts up. */
    private record Excess(String name, String start, String piece) {
        Reply.Body after(String opening) {
            return out -> {
                out.write((opening + start).getBytes(UTF_8));
                String block = piece.contains("#") ? piece : piece.repeat(4096);
                for (int count = 0, written = 0; written < ENDLESS; count++) {
                    byte[] bytes = block.replace("#", Integer.toString(count)).getBytes(UTF_8);
                    out.write(bytes);
                    written += bytes.length;
                }
            };
        }
    }

    private static final List<Excess> XML = List.of(
            new Excess("attribute", "<a b='", "x"),
            new Excess("comment", "<!--", "x"),
            new Excess("nesting", "", "<a>"));
    private static final List<Excess> XML_RECORD =
            List.of(new Excess("text", "<a>", "x"), new Excess("repeats", "", "<a>1</a>"));
    private static final List<Excess> JSON = List.of(
            new Excess("text", "\"a\":\"", "x"),
            new Excess("digits", "\"a\":", "1"),
            new Excess("nesting", "", "\"a\":{"),
            new Excess("repeats", "\"a\":[", "{},"),
            new Excess("names", "", "\"a#\":1,"));
    private static final List<Excess> CSV = List.of(
            new Excess("cell", "1,", "x"), new Excess("open quote", "1,\"", "x\n"), new Excess("cells", "1", ",x"));

    private final Services services;

    private Oversized(Services services) {
        this.services = services;
    }

    public static void main(String[] arguments) throws Exception {
        try (Services services = new Services(Path.of(arguments[0]))) {
            Oversized oversized = new Oversized(services);
            oversized.replies();
            oversized.errorsAndHeaders();
            oversized.bombs();
            oversized.files();
            oversized.filters();
            oversized.requests();
        }
        System.out.println(END);
    }

    private void replies() {
        Set<Call> records = EnumSet.of(Call.WORKDAY_PAGE, Call.WORKDAY_REPORT, Call.SFAPI_PAGE, Call.SOAP_TARGET);
        for (Call call : Call.values()) {
            List<Excess> kinds = new ArrayList<>(call.isXml() ? XML : call.opening.isEmpty() ? List.of() : JSON);
            kinds.addAll(records.contains(call) ? XML_RECORD : List.of());
            kinds.forEach(excess -> reply(
                    call,
                    excess.name(),
                    Reply.streamed(200, call.isXml() ? Reply.XML : Reply.JSON, excess.after(call.opening))));
        }
    }

    private void errorsAndHeaders() {
        String fault = Call.body("<e:Fault><detail>");
        for (Call call : List.of(Call.WORKDAY_PAGE, Call.SFAPI_PAGE)) {
            reply(
                    call,
                    "endless fault",
                    Reply.streamed(500, Reply.XML, XML_RECORD.get(0).after(fault)));
            reply(
                    call,
                    "large fault",
                    Reply.of(
                            500,
                            Reply.XML,
                            fault + "<a/>".repeat(150_000) + "</detail></e:Fault></e:Body></e:Envelope>"));
        }
        for (Call call : List.of(Call.WORKDAY_TOKEN, Call.WQL_ROWS, Call.SUCCESSFACTORS_TOKEN)) {
            reply(
                    call,
                    "endless error",
                    Reply.streamed(400, Reply.JSON, JSON.get(0).after("{")));
        }
        reply(Call.WORKDAY_PAGE, "long header", Reply.empty(200).withHeader("X", "x".repeat(1 << 20)));
        reply(
                Call.WORKDAY_PAGE,
                "many headers",
                new Reply(200, Collections.nCopies(250, Map.entry("X", "x".repeat(8000))), out -> {}));
    }

    private void bombs() {
        Reply gzip = Reply.streamed(200, Reply.XML, out -> {
            try (OutputStream packed = new GZIPOutputStream(out)) {
                new Excess("", "", "<a/>")
                        .after(Call.body("<Get_Workers_Response>"))
                        .writeTo(packed);
            }
        });
        reply(Call.WORKDAY_PAGE, "gzip", gzip.withHeader("Content-Encoding", "gzip"));
    }

    private void files() throws IOException {
        Path connection =
                services.write("sf.yaml", Tenant.yaml(services.settings(Call.SignIn.SUCCESSFACTORS_PASSWORD)));
        Path file = services.folder.resolve("large");
        for (Excess excess : Stream.concat(CSV.stream(), JSON.stream()).toList()) {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                excess.after(CSV.contains(excess) ? "externalCode,cust_string\n" : "{")
                        .writeTo(out);
            }
            command(
                    "input " + excess.name(),
                    "write",
                    connection,
                    "cust_Specimen",
                    "--action",
                    "upsert",
                    "--input",
                    file);
        }
        command(
                "list",
                "query",
                connection,
                "PerEmail",
                "--where",
                "personIdExternal in :ids",
                "--param",
                "ids=@" + file);
        command("connection file", "check", file);
        command("flow file", "run", file);
        command("YAML nesting", "check", services.write("deep", "a: " + "[".repeat(100_000)));
        command("YAML aliases", "check", services.write("alias", "a: &a [x, x]\nb: &b [*a, *a]\nc: [*b, *b]"));
    }

    private void filters() {
        Filter leaf = Filter.field("emailAddress").eq("x");
        Filter deep = leaf;
        for (int level = 0; level < 20_000; level++) {
            deep = deep.or(leaf).and(leaf);
        }
        Map<String, String> settings = services.settings(Call.SignIn.SUCCESSFACTORS_PASSWORD);
        settings.remove("connector");
        try (HcmClient client =
                SuccessFactorsClient.builder().settings(settings).build()) {
            Map.of(
                            "filter levels", deep,
                            "filter comparisons", Filter.anyOf(Collections.nCopies(10_001, leaf)),
                            "filter values",
                                    Filter.anyOf(Collections.nCopies(
                                            2001, Filter.field("emailAddress").in(Collections.nCopies(1000, "x")))))
                    .forEach((name, filter) -> report(
                            name, () -> client.query("PerEmail").where(filter).list()));
        }
    }

    private void requests() {
        try (Served served = new Served(services.folder)) {
            report(
                    "request body",
                    () -> served.post("/api/query", "[" + "{},".repeat(1_000_000) + "{}]")
                            .body());
        }
    }

    private void reply(Call call, String excess, Reply reply) {
        report(call + " " + excess, () -> call.answeredWith(reply, services).printed());
    }

    private static void command(String name, Object... arguments) {
        report(name, () -> Run.hcm(arguments).err());
    }

    private static void report(String name, Callable<?> attempt) {
        Object outcome;
        try {
            outcome = attempt.call();
        } catch (Exception | OutOfMemoryError | StackOverflowError e) {
            outcome = e;
        }
        System.out.printf("%s: %.500s%n", name, String.valueOf(outcome).replaceAll("\\s+", " "));
    }
}
