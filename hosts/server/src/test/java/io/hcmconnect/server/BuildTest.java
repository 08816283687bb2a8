package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BuildTest extends Served {
    private static final String DEFINITION = "/api/flows/staff/definition";

    @Test
    void aFlowIsBuiltFromNothingPreviewedSavedAndRun() {
        ObjectNode document = JsonTrees.object();
        document.putObject("source").put("connection", "hr.yaml").put("object", "Person");
        document.put("filter", "id != '001'").putObject("map").put("who", "name + '!'");
        ObjectNode draft = JsonTrees.object().set("document", document);

        Client.Answer preview =
                builder.send("POST", "/api/drafts/preview", draft).is(200);
        assertThat(preview.each("/rows", "/who")).containsExactly("<b>Bo</b>!");
        assertThat(preview.json().has("writes")).isFalse();
        assertThat(preview.at("/reads/requests/0/line")).isEqualTo("READ Person");
        Client.Answer unfinished =
                builder.send("POST", "/api/drafts/check", draft).is(200);
        assertThat(unfinished.each("/mistakes", "/key")).containsExactly("name", "target");
        assertThat(unfinished.each("/sourceFields", "")).containsExactly("id", "name");

        document.put("name", "new")
                .put("timeZone", "UTC")
                .put("schedule", "0 6 * * *")
                .putObject("target")
                .put("file", "out/new.csv");
        assertThat(builder.send("POST", "/api/drafts/check", draft).each("/nextRuns", ""))
                .hasSize(3)
                .startsWith("2026-03-11T06:00:00Z");
        assertThat(builder.send("POST", "/api/drafts/dry-run", draft)
                        .is(200)
                        .json()
                        .get("writes")
                        .toString())
                .contains("out/new.csv");
        assertThat(folder.resolve("out")).doesNotExist();
        assertThat(operator.get("/api/runs").json().get("runs")).isEmpty();

        builder.send("PUT", "/api/flows/new/definition", draft).is(200);
        operator.post("/api/flows/new/runs", "").is(200);
        assertThat(folder.resolve("out/new.csv")).content().contains("<b>Bo</b>!");
    }

    @Test
    void aFlowThatDeletesIsPreviewedAndKeepsItsFieldsWhileItsTargetIsWrong() {
        for (String deletes : List.of("orphans: delete", "onDelete: delete")) {
            ObjectNode draft = JsonTrees.object().put("text", FLOW.replace("{id}", "{nmae}") + deletes);

            assertThat(builder.send("POST", "/api/drafts/preview", draft)
                            .is(200)
                            .each("/rows", "/id"))
                    .contains("001");
            assertThat(builder.send("POST", "/api/drafts/check", draft).each("/sourceFields", ""))
                    .contains("id");
        }
    }

    @Test
    void aFileOpensAndSavesWithNothingLostUnlessItHasChanged() throws IOException {
        String text = "# Ask payroll first.\n" + FLOW.replace("  name: name", "  name: name   # legal")
                + "skipUnchanged: true\n";
        write("staff.yaml", text);
        ObjectNode edit = ((ObjectNode) builder.get(DEFINITION).json()).retain("document", "version");
        builder.send("PUT", DEFINITION, edit).is(200);
        assertThat(folder.resolve("staff.yaml")).hasContent(text);

        edit.withObject("/document/map").put("name", "id");
        builder.send("PUT", DEFINITION, edit).is(200);
        assertThat(folder.resolve("staff.yaml")).hasContent(text.replace("name   #", "id   #"));

        builder.send("PUT", DEFINITION, edit).is(409);
        builder.send("PUT", DEFINITION, edit.without("version")).is(409);
    }

    @Test
    void aWrongFlowIsNotSaved() {
        Client.Answer answer = save("new", FLOW.replace("staff", "new").replace("id: id", "id: nmae"))
                .is(400);
        assertThat(answer.at("/mistakes/0/line") + " " + answer.at("/mistakes/0/key"))
                .isEqualTo("6 map.id");
        assertThat(save("new", FLOW).is(400).at("/mistakes/0/problem")).contains("staff.yaml has this name");
        save("new", "connector: staff\nurl: http://localhost\n").is(400);

        assertThat(folder.resolve("new.yaml")).doesNotExist();
    }

    @Test
    void aConnectionFileCanBeNeitherOpenedNorReplaced() throws IOException {
        write("damaged.yaml", "conector: staff\npassword: " + SECRET + "\n");
        String flow = FLOW.replace("staff", "new");

        builder.get("/api/flows/hr/definition").is(404);
        builder.get("/api/flows/damaged/definition").is(409);
        save("hr", flow).is(409);
        save("damaged", flow).is(409);
        save(".hidden", flow).is(400);
        assertThat(save("..%2Fup", flow).status()).isIn(400, 404);
        assertThat(builder.post("/api/drafts/check", "{'flow':'damaged','document':{'name':'x'}}")
                                .text()
                        + builder.get("/api/flows").text())
                .doesNotContain(SECRET);
        assertThat(folder.resolve("hr.yaml")).content().contains(SECRET);
    }

    @Test
    void aBuilderStaysWithinWhatIsSetUp() {
        String source = "name: new\nsource: {connection: hr.yaml, object: Person}\n";
        String target = "name: new\ntarget: {file: out/x.csv}\n";
        Map<String, String> refusals = new LinkedHashMap<>();
        for (String path :
                List.of("x.csv", "out/../x.csv", folder.resolve("x.csv").toString(), ".hcm/users", "out/.x")) {
            refusals.put(source + "target: {file: '" + path + "', format: csv}", "in/ or out/");
            refusals.put(target + "source: {file: '" + path + "', columns: [a]}", "in/ or out/");
        }
        refusals.put(source + "target: {file: out/x.csv}\nonDelete: {target: {file: x.csv}}", "in/ or out/");
        refusals.put(target + "source: {connection: ../hr.yaml, object: Person}", "is set up");
        refusals.put(target + "source: {connection: connections/crm.yaml, object: Person}", "is set up");
        refusals.put(source + "target: {rest: 'http://localhost/x'}", "is set up");
        refusals.put(source + "target: {rest: demo:rest}", "is set up");
        refusals.put(source + "target: {file: out/x.csv}\nwebhook: hr.yaml", "is set up");
        refusals.put(source + "target: {rest: connections/crm.yaml, path: ../x}", "stay below");
        refusals.put(source + "target: {sftp: connections/drop.yaml, path: ../x.csv}", "below the account");
        refusals.put(target + "source: {sftp: connections/drop.yaml, path: /x.csv, columns: [a]}", "below the account");
        for (String path : List.of("{p}/x.csv", "a/{p}/x.csv", "{p}")) {
            refusals.put(
                    source + "params: {p: .hidden}\ntarget: {sftp: connections/drop.yaml, format: csv, path: '" + path
                            + "'}",
                    "with fixed text");
        }
        refusals.put(source + "target: {file: out/x.csv}\nparams: {p: '${TOKEN}'}", "cannot read the environment");

        refusals.forEach((text, reason) -> {
            assertThat(save("new", text).is(400).at("/error")).as(text).contains(reason);
            assertThat(builder.send(
                                    "POST",
                                    "/api/drafts/dry-run",
                                    JsonTrees.object().put("text", text))
                            .is(400)
                            .at("/error"))
                    .contains(reason);
        });
        assertThat(folder.resolve("new.yaml")).doesNotExist();
        assertThat(staff.reads).hasValue(0);
    }

    @Test
    void theEnvironmentIsOutOfReachWhenAParameterHidesItAndWhenTheFileIsRun() throws IOException {
        String text = FLOW.replace("name: name", "name: params.p") + "params: {p: '${TOKEN}'}\n";
        ObjectNode hidden = JsonTrees.object().put("text", text.replace("staff", "new"));
        hidden.putObject("params").put("p", "harmless");
        builder.send("PUT", "/api/flows/new/definition", hidden).is(400);

        write("staff.yaml", text);
        assertThat(operator.post("/api/flows/staff/runs", "").is(400).at("/error"))
                .contains("cannot read the environment");
        assertThat(sent).isEmpty();
    }

    @Test
    void anSftpPathThatTheAdministratorWroteCanBeKept() throws IOException {
        String text = FLOW.replaceFirst("target.*", "target: {sftp: connections/drop.yaml, path: /in/staff.csv}");
        write("staff.yaml", text);
        ObjectNode edit =
                JsonTrees.object().put("version", builder.get(DEFINITION).at("/version"));

        builder.send("PUT", DEFINITION, edit.put("text", text.replace("/in/", "/out/")))
                .is(400);
        builder.send("PUT", DEFINITION, edit.put("text", text + "description: Kept.\n"))
                .is(200);
    }

    @Test
    void anSftpFileCanBeNamedAfterItsRecordOrRun() {
        save(
                        "new",
                        "name: new\nsource: {connection: hr.yaml, object: Person}\n"
                                + "target: {sftp: connections/drop.yaml, per: record, path: 'run_{run}/{change.key}.json'}")
                .is(200);
    }

    @Test
    void aFlowThatHasRunKeepsItsName() {
        Client.Answer renamed = builder.send(
                        "PUT",
                        DEFINITION,
                        JsonTrees.object()
                                .put("version", builder.get(DEFINITION).at("/version"))
                                .put("text", FLOW.replace("staff", "people")))
                .is(200);
        operator.post("/api/flows/staff/runs", "").is(200);

        ObjectNode back =
                JsonTrees.object().put("version", renamed.at("/version")).put("text", FLOW);
        assertThat(builder.send("PUT", DEFINITION, back).is(400).at("/mistakes/0/problem"))
                .contains("kept under 'people'");
    }

    private Client.Answer save(String id, String text) {
        return builder.send(
                "PUT", "/api/flows/" + id + "/definition", JsonTrees.object().put("text", text));
    }
}
