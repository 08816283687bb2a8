package io.hcmconnect.benchmarks.deliver;

import static io.hcmconnect.servers.PostgresServer.PASSWORD;
import static io.hcmconnect.servers.PostgresServer.USER;

import io.hcmconnect.benchmarks.pages.PageServer;
import io.hcmconnect.benchmarks.pages.WorkerPages;
import io.hcmconnect.benchmarks.peers.JaxbClient;
import io.hcmconnect.benchmarks.peers.JdbcLoader;
import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Command;
import io.hcmconnect.benchmarks.rig.Rounds;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import io.hcmconnect.servers.PostgresServer;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The first run of a flow from {@code Employee} into an empty table, beside the JAXB client with JDBC batches. */
public final class PostgresTable {
    private static final int PAGE = WorkerPages.LARGEST_PAGE;
    private static final List<String> PEER_JARS = Stream.concat(JaxbClient.LIBRARIES.stream(), Stream.of("postgresql"))
            .toList();
    private static final String TABLE = """
            CREATE TABLE staff ("employeeId" text PRIMARY KEY, "userName" text, "workerType" text, status text,
              active boolean, "jobTitle" text, "jobCode" text, "positionId" text, fte numeric, location text,
              "locationId" text, country text, "hireDate" date, "originalHireDate" date, "terminationDate" date)""";
    private static final String FLOW = """
            name: staff
            source: {connection: workday.yaml, object: Employee, select: %s, pageSize: %d}
            skipUnchanged: true
            target: {connection: database.yaml, object: staff, action: upsert}
            """.formatted(JdbcLoader.COLUMNS, PAGE);

    private PostgresTable() {}

    public static List<Suite> suites() {
        return List.of(new Suite("deliver-postgres", PostgresTable::measure));
    }

    private static void measure(Bench bench) throws Exception {
        int workers = bench.records(100_000, 2500);
        try (PageServer tenant = PageServer.start(new WorkerPages(workers, PAGE));
                PageServer trial = PageServer.start(new WorkerPages(10, PAGE));
                PostgresServer postgres = PostgresServer.start();
                Connection database = DriverManager.getConnection(postgres.url(), USER, PASSWORD);
                Statement sql = database.createStatement()) {
            sql.execute(TABLE);
            bench.connection("workday.yaml", tenant.settings());
            bench.connection(
                    "database.yaml",
                    Map.of(
                            "connector",
                            "sql",
                            "url",
                            postgres.url(),
                            "auth.username",
                            USER,
                            "auth.password",
                            PASSWORD));
            Command flow = bench.hcm("run", Files.writeString(bench.file("flow.yaml"), FLOW));
            // Caches the schema.
            flow.with("--check").run();
            Command peer = bench.program(JdbcLoader.class, PEER_JARS, trial.url(), PAGE, postgres.url(), USER, PASSWORD)
                    .with(tenant.url(), PAGE, postgres.url(), USER, PASSWORD);
            Map<String, Double> seconds = new Rounds()
                    .add("JAXB client and JDBC batches", () -> load(bench, peer, sql, "theirs"))
                    .add("**`hcm run`**", () -> load(bench, flow, sql, "ours"))
                    .medians(bench.rounds());
            requireEqualTables(sql, workers);
            FlowTimes.report(
                    bench,
                    Table.number(workers) + " `Employee` records into PostgreSQL, with the ledger",
                    seconds,
                    Target.atLeast(4));
        }
    }

    /** Times a load of the empty table, and keeps a copy of the result. */
    private static double load(Bench bench, Command contender, Statement sql, String copy) throws Exception {
        sql.execute("TRUNCATE staff");
        sql.execute("CHECKPOINT");
        double seconds = bench.secondsAfresh(contender, bench.state());
        sql.execute("DROP TABLE IF EXISTS %1$s; CREATE UNLOGGED TABLE %1$s AS TABLE staff".formatted(copy));
        return seconds;
    }

    private static void requireEqualTables(Statement sql, int workers) throws SQLException {
        try (ResultSet counts = sql.executeQuery("""
                SELECT (SELECT count(*) FROM ours), (SELECT count(*) FROM theirs),
                  (SELECT count(*) FROM (TABLE ours INTERSECT TABLE theirs) same)""")) {
            counts.next();
            List<Integer> found = List.of(counts.getInt(1), counts.getInt(2), counts.getInt(3));
            if (!found.equals(List.of(workers, workers, workers))) {
                throw new IllegalStateException("Of " + workers + " rows, ours, theirs and both have " + found);
            }
        }
    }
}
