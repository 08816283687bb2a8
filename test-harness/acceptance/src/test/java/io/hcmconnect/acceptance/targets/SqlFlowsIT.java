package io.hcmconnect.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.acceptance.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flows into a SQLite file, judged by what the table holds afterwards. */
class SqlFlowsIT {
    private static final String DELETES = "onDelete: {target: {action: delete}, map: {id: change.key}}\n";

    @TempDir
    Path folder;

    private Run run(String people, String rest, String... options) throws IOException {
        Files.writeString(folder.resolve("db.yaml"), "connector: sql\nurl: jdbc:sqlite:staff.db\n");
        Files.writeString(folder.resolve("people.csv"), "id;name\n" + people + "\n");
        Path flow = Files.writeString(folder.resolve("flow.yaml"), """
                name: staff
                source: {file: people.csv, columns: [id, name], key: [id]}
                skipUnchanged: true
                target: {connection: db.yaml, object: staff, action: upsert, options: {create: true, key: id}}
                """ + rest);
        return Run.hcm(Stream.concat(Stream.of("run", flow), Stream.of(options)).toArray());
    }

    private List<String> table() {
        return Run.hcm("query", folder.resolve("db.yaml"), "staff")
                .exits(0)
                .out()
                .replace("\"", "")
                .lines()
                .toList();
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("staff.db"));
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void theExampleKeepsATableInStepWithTheDemoTenant() throws IOException {
        for (String file : List.of("database.yaml", "staff-table.yaml")) {
            Files.copy(Path.of(System.getProperty("hcm.root"), "examples/sql", file), folder.resolve(file));
        }

        Run.hcm("run", folder.resolve("staff-table.yaml")).exits(0);

        String fields = "--select=employeeId,lastName,hireDate";
        assertThat(Run.hcm("query", folder.resolve("database.yaml"), "staff", fields)
                        .exits(0)
                        .out()
                        .lines())
                .hasSizeGreaterThan(10)
                .containsExactlyInAnyOrderElementsOf(Run.hcm("query", "demo:workday", "Employee", fields)
                        .exits(0)
                        .out()
                        .lines()
                        .toList());
        assertThat(Run.hcm("run", folder.resolve("staff-table.yaml")).exits(0).err())
                .contains("0 delivered");
    }

    @Test
    void aDryRunFindsARequiredColumnThatTheFlowLacks() throws IOException, SQLException {
        execute("create table staff (id text primary key, name text, site text not null)");

        assertThat(run("1;Ann", "", "--dry-run").exits(3).toString()).contains("site");
    }

    @Test
    void aDryRunCreatesNothingAndLaterShowsOldAndNewValues() throws IOException {
        assertThat(run("1;Ann", "", "--dry-run").exits(0).out()).contains("CREATE TABLE");
        assertThat(folder.resolve("staff.db")).doesNotExist();
        run("1;Ann", "").exits(0);

        assertThat(run("1;Anna", "", "--dry-run").exits(0).out()).contains("name \"Ann\" -> \"Anna\"");
        assertThat(table()).containsExactly("{id:1,name:Ann}");
    }

    @Test
    void aTableThatWasDroppedIsFilledAgain() throws Exception {
        run("1;O'Neil, Jr.\n2;#1 (ext)\n3;太郎", DELETES).exits(0);
        execute("DROP TABLE staff");

        assertThat(run("1;O'Neil, Jr.\n3;太郎", DELETES).exits(0).err()).contains("found missing");

        assertThat(table()).containsExactly("{id:1,name:O'Neil, Jr.}", "{id:3,name:太郎}");
        assertThat(run("1;O'Neil, Jr.\n3;太郎", DELETES).exits(0).err()).contains("0 delivered");
    }

    @Test
    void whatSomebodyChangedInTheTableIsRepairedAndTheirOwnRowsStay() throws Exception {
        run("1;Ann\n2;Bo\n3;Cy", DELETES).exits(0);
        execute("UPDATE staff SET name = 'Edited' WHERE id = '1'");
        execute("DELETE FROM staff WHERE id = '2'");
        execute("INSERT INTO staff VALUES ('9', 'Guest')");

        assertThat(run("1;Ann\n2;Bo\n3;Cy", DELETES).err()).contains("2 delivered");

        assertThat(table()).containsExactly("{id:1,name:Ann}", "{id:2,name:Bo}", "{id:3,name:Cy}", "{id:9,name:Guest}");
    }

    @Test
    void aLeaverWhoseRowSomebodyHasRemovedIsDone() throws Exception {
        run("1;Ann\n2;Bo", DELETES).exits(0);
        execute("DELETE FROM staff WHERE id = '2'");

        run("1;Ann", DELETES).exits(0);
    }

    @Test
    void aDeleteThatNamesAnotherKeyIsParked() throws Exception {
        String mistaken = DELETES.replace("change.key", "\"'x' + change.key\"");
        run("1;Ann\n2;Bo", mistaken).exits(0);

        assertThat(run("1;Ann", mistaken).exits(3).err()).contains("no row with the key 'x2'");
    }

    @Test
    void aNewTableHasTheColumnsOfEveryMapAndJsonForNestedValues() throws IOException {
        String rest = """
                map: {id: id, names: {all: [name]}}
                onDelete: {map: {id: change.key, gone: true}}
                """;
        run("1;Ann\n2;Bo", rest).exits(0);
        run("1;Ann", rest).exits(0);

        assertThat(table()).containsExactly("{id:1,names:{all:[Ann]},gone:null}", "{id:2,names:{all:[Bo]},gone:true}");
    }

    @Test
    void aNewFieldAltersNoTableAndIsFilledOnceItsColumnIsThere() throws Exception {
        run("1;Ann", "map: {id: id}").exits(0);

        assertThat(run("1;Ann", "map: {id: id, name: name}").exits(2).err()).contains("has no field 'name'");
        execute("ALTER TABLE staff ADD name TEXT");
        run("1;Ann", "map: {id: id, name: name}").exits(0);

        assertThat(table()).containsExactly("{id:1,name:Ann}");
    }
}
