package io.hcmconnect.tenants.successfactors.sfapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTest extends SfapiFixture {
    private static final String USERS = "SELECT externalId FROM User";

    @Test
    void listsAndDescribesItsEntities() {
        List<String> names = call("listSFObjects", "").texts("name");
        assertThat(names)
                .containsExactly(
                        "User", "PerEmail", "Specimen", "CompoundEmployee", "ADHOC_ectint", "AdhocReport_1001");
        Xml plain = call("describeSFObjects", tag("type", "Specimen") + tag("type", "Nothing"));
        Xml specimen = plain.all("result").get(0);
        assertThat(specimen.text("type")).isEqualTo("specimen");
        assertThat(specimen.all("field"))
                .allSatisfy(field -> assertThat(field.names()).endsWith("required"));
        assertThat(Set.copyOf(specimen.texts("field/dataType"))).hasSize(9);
        assertThat(plain.text("result/error/errorCode")).isEqualTo("UNDEFINED_ENTITY_ID");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text = 'O''Neil'                                             | text0
            TEXT like '100%' Or text LIKE 'R_D <%'                       | text1 text7
            text like 'O.Neil' or id in ('high', 'none', 'high')         | high
            id = 'low' or id = 'high' and approved = true                | low high
            (id = 'low' or id = 'high') and approved = 'true'            | high
            id = 'empty' or quantity < -5                                | low empty
            text is null and day IS NOT NULL                             | low high
            quantity <> 5                                                | low high
            serial > 9223372036854775806                                 | high
            ratio in (40, 3) and amount >= 12345678.90                   | high
            day <= to_date('1900-01-01', 'yyyy-mm-dd')                   | low
            moment = TO_DATETIME('2038-01-19T04:14:08+01:00')            | high
            id in ('low', 'high', 'empty') order by approved desc, id    | empty high low
            """)
    void evaluatesConditions(String where, String ids) {
        assertThat(query("select id from specimen where " + where).texts("sfobject/id"))
                .containsExactly(ids.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            * FROM Specimen                                           | INVALID_SFQL        | Unexpected '*'
            id FROM Nothing                                           | UNDEFINED_ENTITY_ID | Nothing
            colour FROM Specimen                                      | INVALID_FIELD_NAME  | colour
            secret FROM Specimen                                      | INVALID_SFQL        | not selectable
            id, ID FROM Specimen                                      | INVALID_SFQL        | more than once
            id FROM Specimen WHERE remark = 'a'                       | INVALID_SFQL        | not filterable
            id FROM Specimen ORDER BY grade                           | INVALID_SFQL        | not sortable
            id FROM Specimen WHERE grade IN ('A')                     | INVALID_SFQL        | 'in'
            id FROM Specimen WHERE grade LIKE 'A%'                    | INVALID_SFQL        | 'like'
            id FROM Specimen WHERE category > 'a'                     | INVALID_SFQL        | 'greater than'
            id FROM Specimen WHERE text = 'O''Neil                    | INVALID_SFQL        | not closed
            id FROM Specimen WHERE id IN ()                           | INVALID_SFQL        | a value
            id FROM Specimen WHERE (id = 'a'                          | INVALID_SFQL        | Expected )
            id FROM Specimen WHERE text = 123                         | INVALID_FIELD_VALUE | text
            id FROM Specimen WHERE day = '2026-03-01'                 | INVALID_FIELD_VALUE | day
            id FROM Specimen WHERE day = to_date('2026-02-30')        | INVALID_SFQL        | 2026-02-30
            id FROM Specimen CONSTRAIN BY id = 'a'                    | INVALID_SFQL        | CONSTRAIN BY
            """)
    void refuses(String select, String code, String cause) {
        assertThat(fault("query", statement("SELECT " + select)))
                .startsWith(code)
                .contains(cause);
    }

    @Test
    void keepsTheLimitsOfInAndOfPages() {
        String in = USERS + " WHERE externalId IN ('000001'" + ",'x'".repeat(999);
        assertThat(query(in + ")").text("numResults")).isEqualTo("1");
        assertThat(fault("query", statement(in + ",'y')"))).contains("at most 1000");
        for (String parameter : List.of("maxRows=801", "maxRows=0", "maxRows=-1", "startingRow=0")) {
            assertThat(fault("query", statement(USERS, parameter)))
                    .contains(parameter.split("=")[0]);
        }
    }

    @Test
    void awkwardTextAndNullsSurvive() {
        List<Xml> objects = query("SELECT text FROM Specimen").all("sfobject");
        assertThat(objects.stream().map(object -> object.one("text")).map(text -> text.nil() ? null : text.text()))
                .containsExactlyElementsOf(sfapi.specimens().rows().stream()
                        .map(row -> (String) row.get("text"))
                        .toList());
        assertThat(query("SELECT moment, attachment, ratio FROM Specimen WHERE id = 'high'")
                        .texts("sfobject/*"))
                .containsExactly("high", "Specimen", "2038-01-19T03:14:08.000Z", "AP8L", "40.0");
    }

    @Test
    void aTestCanSupplyRows() {
        sfapi.specimens().replace(List.of(Map.of("id", "a", "quantity", 2), Map.of("id", "b", "quantity", 10)));
        assertThat(query("SELECT id FROM Specimen ORDER BY quantity DESC").texts("sfobject/id"))
                .containsExactly("b", "a");
        assertThatThrownBy(() -> sfapi.specimens().replace(List.of(Map.of("colour", "red"))))
                .hasMessageContaining("colour");
    }

    @Test
    void emailsHaveNoIdAndGiveOptionIds() {
        Xml email = query("SELECT email_type FROM PerEmail WHERE person_id_external = '000001' AND isPrimary = true")
                .one("sfobject");
        assertThat(email.names()).containsExactly("type", "email_type");
        assertThat(email.text("email_type"))
                .isEqualTo(
                        "" + tenant.pickLists().list("ecEmailType").byCode("B").id());
        assertThat(fieldsOf(describeEx("PerEmail")).get("email_type").text("picklist/id"))
                .isEqualTo("ecEmailType");
    }

    @Test
    void pagesHoldEachUserOnceUnderChangingIds() {
        List<Xml> pages = pagesFrom(query(USERS, "maxRows=25"));
        assertThat(pages).extracting(page -> page.text("numResults")).containsExactly("25", "25", "10");
        assertThat(pages).extracting(page -> page.text("querySessionId")).doesNotHaveDuplicates();
        assertThat(column(pages, "externalId")).doesNotHaveDuplicates().contains("000006", "000006-1");
        assertThat(query(USERS, "startingRow=60").texts("sfobject/externalId")).containsExactly("000060");
        assertThat(fault("queryMore", cursorOf(pages.get(2)))).startsWith("INVALID_QUERY_SESSION");
    }

    @Test
    void aRepeatedQueryMoreSkipsAPage() {
        Xml first = query(USERS, "maxRows=1");
        assertThat(column(List.of(more(first), more(first)), "externalId")).containsExactly("000002", "000003");
    }

    @Test
    void anEditBetweenPagesShiftsTheOffset() {
        Xml first = query(USERS, "maxRows=2");
        company.edit().delete(0);
        assertThat(more(first).texts("sfobject/externalId")).containsExactly("000004", "000005");
    }

    @Test
    void indexesFindEveryUserInALargeCompany() {
        stop();
        start(1_000_000);
        Xml user = query("SELECT externalId, username FROM User WHERE externalId = '999956-1'")
                .one("sfobject");
        for (String field : List.of("id", "username")) {
            assertThat(query(USERS + " WHERE " + field + " IN ('" + user.text(field) + "')")
                            .texts("sfobject/externalId"))
                    .containsExactly("999956-1");
        }
        assertThat(more(query(USERS)).text("numResults")).isEqualTo("200");
    }

    @Test
    void switchesSpoilValuesAndPages() {
        sfapi.defects().corrupt("User", "000002", "externalId");
        assertThat(new String(send("query", statement(USERS)).body(), UTF_8))
                .containsOnlyOnce("\u000b")
                .contains(">0\u000b00002<");
        sfapi.defects().clear();

        sfapi.defects().forbid("User", "email");
        assertThat(query("SELECT email FROM User").all("sfobject/email"))
                .hasSize(60)
                .allMatch(Xml::nil);

        sfapi.abortPagesAbove(20);
        assertThat(fault("query", statement(USERS, "maxRows=21"))).startsWith("INTERNAL_ERROR");
        assertThat(pagesFrom(query(USERS, "maxRows=20"))).hasSize(3);
    }
}
