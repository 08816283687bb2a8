package io.hcmconnect.tenants.successfactors.sfapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.samples.Samples;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Organisation;
import java.net.http.HttpResponse;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the tenant's replies against those of real tenants. */
class CapturesTest extends SfapiFixture {
    @Test
    void loginsFaultsAndLogoutsHaveTheRealShape() {
        cookie = "JSESSIONID=unknown";
        assertSameShape(send("logout", ""), "sfapi/logout-false.xml");
        soap12 = true;
        assertSameShape(send("listSFObjects", ""), "sfapi/fault-invalid-session-soap12.xml");
        assertSameShape(send("login", credential("other", "a", "b")), "sfapi/login-failed-soap12.xml");
    }

    @Test
    void theRealJobRequestGetsAReplyOfTheRealShape() {
        String request = new String(Samples.bytes("successfactors/sfapi/submitQueryJob-request.xml"), UTF_8);
        assertSameShape(post(request), "sfapi/submitQueryJob-response.xml");
    }

    @Test
    void compoundEmployeeDeclaresWhatTheRealOneDoes() {
        Xml real = capture("ce/describeEx-compoundemployee-soap12.xml").one("Body/*/result");
        Xml ours = describeEx("CompoundEmployee");
        Map<String, Xml> theirs = new HashMap<>();
        real.all("field").forEach(field -> theirs.put(field.text("name"), field));

        assertThat(ours.text("type")).isEqualTo(real.text("type"));
        assertThat(ours.texts("feature")).isEqualTo(real.texts("feature"));
        assertThat(filters(ours)).hasSize(29).isEqualTo(filters(real));
        assertThat(ours.all("field")).allSatisfy(field -> {
            assertThat(theirs.keySet().contains(field.text("name")))
                    .as(field.text("name"))
                    .isTrue();
            assertThat(declaration(field)).isEqualTo(declaration(theirs.get(field.text("name"))));
        });
        String labelled = "/person/personal_information/marital_status";
        assertThat(fieldsOf(ours).get(labelled).shape())
                .isEqualTo(theirs.get(labelled).shape());
    }

    @Test
    void aNewHireComesInTheRealOrder() {
        company.edit()
                .hire(
                        company.startDay(),
                        new Fact.Personal(
                                "A", "B", "A", "F", LocalDate.EPOCH, "Single", Organisation.COUNTRIES.get(1)));
        Xml ours = query(
                "SELECT person, personal_information, employment_information, job_information FROM CompoundEmployee"
                        + " WHERE last_modified_on > to_datetime('2026-09-15T11:00:00Z')",
                "queryMode=delta");
        Xml real = capture("ce/query-delta-newhire-soap12.xml").one("Body/queryResponse/result");
        assertThat(ours.names()).isEqualTo(real.names());
        assertThat(ours.one("sfobject").names()).isEqualTo(real.one("sfobject").names());
        String employment = "sfobject/person/employment_information";
        for (String path : List.of(
                "sfobject/person",
                "sfobject/person/personal_information",
                employment,
                employment + "/job_information",
                employment + "/job_event_information")) {
            List<String> theirs = real.all(path).get(0).names();
            assertThat(theirs)
                    .containsSubsequence(ours.one(path).names().stream()
                            .filter(theirs::contains)
                            .toList());
            assertThat(ours.one(path).names())
                    .startsWith("action")
                    .filteredOn(theirs::contains)
                    .hasSizeGreaterThan(5);
        }
    }

    @Test
    void aWarningHasTheRealShape() {
        sfapi.logItems().omitField("000001", "person", "date_of_birth", 1);
        assertThat(query("SELECT person FROM CompoundEmployee")
                        .one("sfobject/log/log_item")
                        .shape())
                .isEqualTo(capture("ce/log-items-fragment.xml")
                        .all("log_item")
                        .get(0)
                        .shape());
    }

    /** All that a field declares, other than what each tenant configures. */
    private static List<String> declaration(Xml field) {
        return field.children().stream()
                .filter(part -> !Set.of("picklist", "label", "maxlength").contains(part.name()))
                .map(part -> part.shape() + part.text() + part.texts("*"))
                .toList();
    }

    private static List<String> filters(Xml description) {
        return description.all("field").stream()
                .filter(field -> field.text("filterable").equals("true"))
                .map(field -> field.text("name"))
                .toList();
    }

    private static void assertSameShape(HttpResponse<byte[]> reply, String capture) {
        assertThat(Xml.parse(reply.body()).shape()).isEqualTo(capture(capture).shape());
    }

    private static Xml capture(String name) {
        return Xml.parse(Samples.bytes("successfactors/" + name));
    }
}
