package io.hcmconnect.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import org.junit.jupiter.api.Test;

class BrowseTest extends Served {
    private static final String FIELDS = "/api/fields?connection=hr.yaml&object=Wide";

    @Test
    void onlyNamesOfWhatIsSetUpAreShown() {
        assertThat(builder.get("/api/connections").text().replace('"', '\''))
                .isEqualTo(
                        "{'connections':['hr.yaml'],'services':['connections/crm.yaml'],'sftp':['connections/drop.yaml'],'folders':['in/','out/'],'keys':[]}");
        assertThat(builder.get("/api/objects?connection=demo:staff").is(400).at("/error"))
                .contains("hr.yaml");
    }

    @Test
    void objectsAreSearchedByNameFirst() {
        assertThat(builder.get("/api/objects?connection=hr.yaml&search=PERSON").each("/objects", "/name"))
                .containsExactly("Person", "Wide");
        assertThat(builder.get("/api/object?connection=hr.yaml&object=Wide").each("/options/0/choices", ""))
                .containsExactly("a", "b");
        builder.get("/api/object?connection=hr.yaml&object=Nothing").is(400);
    }

    @Test
    void fieldsComeALevelAndAPageAtATime() {
        Client.Answer top = builder.get(FIELDS);
        assertThat(top.json().get("total").asInt()).isEqualTo(Staff.FIELDS + 1);
        assertThat(top.each("/fields", "/path")).hasSize(50).startsWith("bossGrade", "managerNav", "grade");
        assertThat(builder.get(FIELDS + "&offset=5000").each("/fields", "/path"))
                .containsExactly("custom4999");
        assertThat(builder.get(FIELDS + "&path=managerNav/managerNav&search=label+4711")
                        .each("/fields", "/path"))
                .containsExactly("managerNav/managerNav/custom4711");
        builder.get(FIELDS + "&path=grade").is(400);
    }

    @Test
    void aDeepSearchGoesThroughNavigationsAndJoinsAndEndsInSpiteOfCircles() {
        assertThat(builder.get(FIELDS + "&deep=true&search=custom4711").each("/fields", "/path"))
                .containsExactly("custom4711", "managerNav/custom4711");
        assertThat(builder.get(FIELDS + "&deep=true&search=manager+4711").each("/fields", "/path"))
                .containsExactly("managerNav/custom4711");
        assertThat(builder.get(FIELDS + "&deep=true&search=name&join=Person+on+id%3Dgrade+as+peers")
                        .each("/fields", "/path"))
                .containsExactly("peers/name");
    }

    @Test
    void pickListValuesAreRespeltAndNothingElse() {
        ObjectNode query = JsonTrees.object()
                .put("connection", "hr.yaml")
                .put("object", "Wide")
                .put(
                        "where",
                        "grade != 'Senior' and (asOf=\"Senior\" or managerNav/grade in ('Junior', 'Typo', :more))")
                .put("from", "label");
        query.putArray("select").add("managerNav[grade=Senior]/custom2 as day").add("grade  as  g");

        Client.Answer raw = builder.send("POST", "/api/filter/picklists", query).is(200);

        assertThat(raw.at("/where"))
                .isEqualTo(
                        "grade != 'idSenior' and (asOf=\"Senior\" or managerNav/grade in ('idJunior', 'Typo', :more))");
        assertThat(raw.each("/select", ""))
                .containsExactly("managerNav[grade='idSenior']/custom2 as day", "grade  as  g");
    }

    @Test
    void aFilterIsOfferedOnlyWhatEachFieldAllows() {
        Client.Answer fields = builder.get(FIELDS + "&for=filter");

        assertThat(fields.each("/fields", "/path")).containsExactly("asOf", "managerNav", "grade");
        assertThat(fields.each("/fields/2/operators", "")).containsExactly("=", "in");
        assertThat(builder.get("/api/picklist?connection=hr.yaml&search=sen&list="
                                + fields.at("/fields/2/pickList/list"))
                        .each("/options", "/code"))
                .containsExactly("S");
    }

    @Test
    void aFilterGoesToATreeAndBack() {
        String where = "a = 'x' and (b >= today - :days days or c in :ids)";
        JsonNode tree = builder.send(
                        "POST", "/api/filter/tree", JsonTrees.object().put("where", where))
                .is(200)
                .json();

        assertThat(tree.at("/and/1/or/0/values/0/expression").asText()).isEqualTo("today - :days days");
        assertThat(builder.send("POST", "/api/filter/text", tree).at("/where")).isEqualTo(where);
    }
}
