package io.hcmconnect.benchmarks.deliver;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.benchmarks.pages.PageServer;
import io.hcmconnect.benchmarks.pages.WorkerPages;
import io.hcmconnect.benchmarks.peers.CamelRoute;
import io.hcmconnect.benchmarks.peers.JaxbClient;
import io.hcmconnect.benchmarks.peers.Staff;
import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Command;
import io.hcmconnect.benchmarks.rig.Rounds;
import io.hcmconnect.benchmarks.rig.SameValues;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The first run of a flow that calculates six fields for each worker, from the start of the process to its end. */
public final class WorkerFlows {
    private static final int PAGE = WorkerPages.LARGEST_PAGE;
    private static final int POOL = 4;
    private static final List<String> CAMEL_JARS = Stream.concat(
                    JaxbClient.LIBRARIES.stream(), Stream.of("camel-", "http", "jakarta.servlet", "slf4j-"))
            .toList();
    private static final String SELECT = "employeeId, Worker_Descriptor as name, jobTitle, hireDate, active,"
            + " Worker_Data/Employment_Data/Worker_Job_Data[Primary_Job=true]/Position_Data/Scheduled_Weekly_Hours as hours";

    /** The calculations are those of {@link Staff}. */
    private static final String FLOW = """
            name: staff
            source: {connection: workday.yaml, object: Get_Workers, select: ["%s"], pageSize: %d}
            skipUnchanged: true
            map:
              id: employeeId.padLeft(14, '0')
              name: name.upper()
              title: jobTitle.left(20)
              hired: hireDate.format('dd.MM.yyyy')
              status: "active ? 'A' : 'I'"
              fte: (hours / 37.5).round(2)
            """.formatted(SELECT.replace(", ", "\", \""), PAGE);

    private WorkerFlows() {}

    public static List<Suite> suites() {
        return List.of(new Suite("deliver-file", WorkerFlows::toFile), new Suite("deliver-camel", WorkerFlows::toRest));
    }

    private static void toFile(Bench bench) throws Exception {
        int workers = bench.records(100_000, 2500);
        try (PageServer tenant = PageServer.start(new WorkerPages(workers, PAGE))) {
            Path read = bench.file("query.jsonl");
            Path calculated = bench.file("flow.jsonl");
            Path whole = bench.file("whole.jsonl");
            Command query = bench.hcm("query", bench.connection("workday.yaml", tenant.settings()), "Get_Workers")
                    .with("--page-size", PAGE, "--output");
            Command flow = checkedFlow(bench, "{file: flow.jsonl}");
            Map<String, Double> seconds = new Rounds()
                    .add(
                            "`hcm query` of the same six fields",
                            () -> bench.secondsAfresh(query.with(read, "--select", SELECT), read))
                    .add("`hcm query` of whole workers", () -> bench.secondsAfresh(query.with(whole), whole))
                    .add("**`hcm run`**", () -> bench.secondsAfresh(flow, calculated, bench.state()))
                    .medians(bench.rounds());
            try (Stream<String> lines = Files.lines(read)) {
                Path expected = Files.write(
                        bench.file("expected.jsonl"),
                        lines.map(WorkerFlows::calculate).toList());
                SameValues.check(calculated, expected, workers);
            }
            FlowTimes.report(
                    bench,
                    Table.number(workers) + " workers to a file, with six calculations and the ledger",
                    seconds,
                    Target.atMost(1.5));
        }
    }

    private static String calculate(String line) {
        JsonNode worker = JsonTrees.read(Json.of(line));
        Staff staff = Staff.of(
                worker.path("employeeId").asText(),
                worker.path("name").asText(),
                worker.path("jobTitle").asText(),
                LocalDate.parse(worker.path("hireDate").asText()),
                worker.path("active").asBoolean(),
                new BigDecimal(worker.path("hours").asText()));
        return JsonTrees.mapper().valueToTree(staff).toString();
    }

    private static void toRest(Bench bench) throws Exception {
        int workers = bench.records(100_000, 2500);
        try (PageServer tenant = PageServer.start(new WorkerPages(workers, PAGE));
                PageServer trial = PageServer.start(new WorkerPages(bench.size(5000, 10), PAGE));
                Receiver service = new Receiver(Duration.ZERO, "", new byte[0])) {
            bench.connection("workday.yaml", tenant.settings());
            bench.connection("service.yaml", Map.of("url", service.url(), "http.concurrency", Integer.toString(POOL)));
            Command flow = checkedFlow(bench, "{rest: service.yaml, method: PUT, path: 'people/{employeeId}'}");
            // The trial run also warms the service.
            Command camel = bench.program(CamelRoute.class, CAMEL_JARS, trial.url(), PAGE, service.url(), POOL)
                    .with(tenant.url(), PAGE, service.url(), POOL);
            service.takeCalls();
            Path ours = bench.file("flow.jsonl");
            Path theirs = bench.file("camel.jsonl");
            Map<String, Double> seconds = new Rounds()
                    .add("Camel route", () -> received(bench.secondsAfresh(camel), service, theirs))
                    .add("**`hcm run`**", () -> received(bench.secondsAfresh(flow, bench.state()), service, ours))
                    .medians(bench.rounds());
            SameValues.check(ours, theirs, workers);
            FlowTimes.report(
                    bench,
                    Table.number(workers) + " workers to REST, with six calculations, " + POOL + " calls at once",
                    seconds,
                    Target.atLeast(3));
        }
    }

    private static double received(double seconds, Receiver service, Path file) throws IOException {
        Files.write(
                file,
                service.takeCalls().stream()
                        .map(call -> "{\"path\":\"" + call.path() + "\",\"body\":" + call.body() + "}")
                        .toList());
        return seconds;
    }

    /** The check caches the schema. */
    private static Command checkedFlow(Bench bench, String target) throws IOException, InterruptedException {
        Command run = bench.hcm("run", Files.writeString(bench.file("flow.yaml"), FLOW + "target: " + target));
        run.with("--check").run();
        return run;
    }
}
