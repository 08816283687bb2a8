package io.hcmconnect.sql;

import io.hcmconnect.contract.ConnectorContract;
import io.hcmconnect.contract.WriteScenario;
import io.hcmconnect.spi.query.Query;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The contract suite, over a table with a simple key and one with a composite key. */
abstract class SqlContract extends ConnectorContract {
    static void fill(TestDatabase database) {
        database.execute(
                "CREATE TABLE staff (id varchar(20) PRIMARY KEY, name text NOT NULL, note text, fte numeric(3,2) CHECK (fte <= 1), hired date)",
                "INSERT INTO staff (id, name) VALUES ('a', 'A'), ('b', 'B'), ('c', 'C'), ('d', 'D'), ('e', 'E'), ('f', 'F')",
                "CREATE TABLE jobs (person integer, start date, title text, tags json, PRIMARY KEY (person, start))");
    }

    @Override
    protected List<Query> queries() {
        return List.of(Query.of("staff"));
    }

    @Override
    protected List<WriteScenario> writeScenarios() {
        return List.of(
                WriteScenario.of(
                                Query.of("staff"),
                                number -> Map.of(
                                        "id",
                                        "E" + number,
                                        "name",
                                        "O'Neil, Jr.",
                                        "note",
                                        "太郎",
                                        "fte",
                                        0.75,
                                        "hired",
                                        "2026-03-01"),
                                "note")
                        .withRefusedRow(Map.of("id", "a", "name", "A", "fte", 2)),
                WriteScenario.of(
                        Query.of("jobs"),
                        number -> Map.of(
                                "person",
                                number,
                                "start",
                                "2026-03-01",
                                "title",
                                "#1 (ext)",
                                "tags",
                                Map.of("all", List.of(1, "x"))),
                        "title"));
    }

    @Override
    protected Path settingsPage() {
        return Path.of(System.getProperty("hcm.root"), "docs/reference/targets.md");
    }
}
