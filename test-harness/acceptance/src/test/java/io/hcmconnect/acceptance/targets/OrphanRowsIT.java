package io.hcmconnect.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.acceptance.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table with a row for each member of a record's list. */
class OrphanRowsIT {
    @TempDir
    Path folder;

    private Run run(String rest, String... people) throws IOException {
        Files.writeString(folder.resolve("db.yaml"), "connector: sql\nurl: jdbc:sqlite:staff.db\n");
        Files.writeString(folder.resolve("people.csv"), "id;names;since\n" + String.join("\n", people) + "\n");
        return Run.hcm("run", Files.writeString(folder.resolve("flow.yaml"), """
                name: dependants
                source: {file: people.csv, columns: {id: text, names: text, since: date}, key: id}
                skipUnchanged: true
                """ + rest));
    }

    private List<String> table(String name) {
        return Run.hcm("query", folder.resolve("db.yaml"), name)
                .exits(0)
                .out()
                .replace("\"", "")
                .lines()
                .toList();
    }

    @Test
    void rowsThatLeaveAListAndThoseOfALeaverAreDeleted() throws IOException {
        String flow = """
                rows: names.split(',')
                map: {id: id, name: row}
                onDelete: delete
                target: {connection: db.yaml, object: dependants, action: upsert, options: {create: true, key: "id,name"}}
                """;
        run(flow, "1;Al,O'Neil;2020-01-01", "2;Cy,Di;2020-01-01", "3;Ed;2020-01-01")
                .exits(0);

        assertThat(run(flow, "1;Al;2020-01-01", "3;Ed;2020-01-01").exits(0).err())
                .contains("3 deleted");

        assertThat(table("dependants")).containsExactly("{id:1,name:Al}", "{id:3,name:Ed}");
    }

    @Test
    void aRowWithAnEarlierDateInItsKeyIsHistory() throws IOException {
        String flow = """
                map: {name: names, since: since}
                target: {connection: db.yaml, object: history, action: upsert, options: {create: true, key: "name,since"}}
                """;
        run(flow, "1;Al;2020-01-01").exits(0);

        run(flow, "1;Al;2021-01-01").exits(0);
        assertThat(table("history")).hasSize(2);

        assertThat(run(flow, "1;Bo;2021-01-01").exits(3).err()).contains("old row", "Al");
    }
}
