package io.hcmconnect.tenants.successfactors.sfapi;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.successfactors.picklist.Option;
import io.hcmconnect.tenants.successfactors.sfapi.compound.LogItems;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import javax.xml.transform.dom.DOMSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompoundEmployeeTest extends SfapiFixture {
    private static final String PEOPLE = "SELECT person FROM CompoundEmployee";
    private static final String JOBS = "SELECT person, employment_information, job_information FROM CompoundEmployee";
    private static final String ALL =
            "SELECT person, personal_information, address_information, phone_information, email_information,"
                    + " employment_information, job_information, compensation_information, paycompensation_recurring,"
                    + " emergency_contact_primary FROM CompoundEmployee";
    private static final String JOB = "sfobject/person/employment_information/job_information";
    private static final String CHIEF = " WHERE person_id_external = '000001'";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            company = '1000' OR user_id = 'a'      |                                                    | AND only
            department LIKE 'D%'                   |                                                    | 'like'
            first_name = 'a'                       |                                                    | not filterable
            company = '1000' ORDER BY company      |                                                    | not sortable
            SINCE AND SINCE                        |                                                    | Only one condition
            last_modified_on > to_datetime('2026-06-15T11:59:59Z') |                                    | 3 months
            snapshot_date = to_datetime('2026-06-01T00:00:00Z')    | queryMode=snapshot                 | 3 months
            company = '1000'                       | queryMode=delta                                    | needs the condition
            company = '1000'                       | queryMode=snapshot                                 | snapshot_date is required
            SINCE                                  | queryMode=periodDelta                              | fromDate is required
            SINCE AND toDate = to_date('2026-09-30') | queryMode=delta                                  | allowed only in
            SINCE                                  | queryMode=full                                     | Invalid queryMode
            SINCE                                  | resultOptions=changedSegmentsOnly                  | not allowed
            SINCE                                  | resultOptions=everything                           | unknown
            SINCE                                  | queryMode=delta resultOptions=changedFieldsOnly    | needs changedSegmentsOnly
            SINCE                                  | queryMode=delta resultOptions=allJobChangesPerDay  | not allowed
            SINCE                                  | queryMode=delta resultOptions=isNotFirstQuery      | not allowed
            """)
    void refuses(String where, String parameters, String cause) {
        String sfql =
                PEOPLE + " WHERE " + where.replace("SINCE", "last_modified_on > to_datetime('2026-06-15T12:00:00Z')");
        assertThat(fault("query", statement(sfql, parameters == null ? new String[0] : parameters.split(" "))))
                .contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            email_information        | needs person
            person, job_information  | needs employment_information
            person, direct_deposit   | direct_deposit
            """)
    void refusesASelectList(String segments, String cause) {
        assertThat(fault("query", statement("SELECT " + segments + " FROM CompoundEmployee")))
                .startsWith("INVALID_SFQL")
                .contains(cause);
    }

    @Test
    void contingentWorkersAreHiddenUnlessAskedFor() {
        assertThat(ids(PEOPLE)).doesNotContain("000008").contains("000006");
        String converted = JOBS + " WHERE person_id_external = '000006'";
        String userIds = "sfobject/person/employment_information/user_id";
        assertThat(query(converted).texts(userIds)).containsExactly("000006-1");
        assertThat(query(converted + " AND isContingentWorker IN ('true','false')")
                        .texts(userIds))
                .containsExactly("000006", "000006-1");
        assertThat(ids(PEOPLE + " WHERE isContingentWorker = 'true'"))
                .contains("000008")
                .doesNotContain("000001");
    }

    @Test
    void eachIdFindsItsPerson() {
        Xml person = query(PEOPLE + " WHERE user_id = '000006-1'").one("sfobject/person");
        for (String id : List.of("person_id", "per_person_uuid", "person_id_external")) {
            assertThat(ids(PEOPLE + " WHERE " + id + " IN ('none', '" + person.text(id) + "')"))
                    .containsExactly("000006");
        }
    }

    @Test
    void organisationFiltersSeeHistoryAndTheEndDateOnlyTrims() {
        company.edit().change(0, LocalDate.parse("2026-09-01"), job().withDepartment(Organisation.DEPARTMENTS.get(1)));
        company.edit().change(0, LocalDate.parse("2026-12-01"), job().withDepartment(Organisation.DEPARTMENTS.get(2)));
        assertThat(departments(" AND department = 'D1'")).containsExactly("D3", "D2", "D1");
        assertThat(departments(" AND department = 'D1' AND selectFromDate = to_date('2026-09-01')"))
                .isEmpty();
        assertThat(departments(" AND effective_end_date = to_date('2026-09-15')"))
                .containsExactly("D2");
        assertThat(departments(" AND effective_end_date >= to_date('2026-09-15')"))
                .containsExactly("D3", "D2");
        assertThat(ids(JOBS + CHIEF + " AND effective_end_date = to_date('1950-01-01')"))
                .hasSize(1);
    }

    @Test
    void sameDayChangesComeOnlyOnRequest() {
        company.edit().change(0, job().withTitle("First"));
        company.edit().change(0, job().withTitle("Second"));
        assertThat(query(JOBS + CHIEF).texts(JOB + "/seq_number")).containsExactly("2", "1");
        assertThat(query(JOBS + CHIEF, "resultOptions=allJobChangesPerDay").texts(JOB + "/job_title"))
                .startsWith("Second", "First");
    }

    @Test
    void aSnapshotShowsWhatWasStoredThenAndLastModifiedWatchesTheSelectedSegments() {
        moveTo("2026-09-16T12:00:00Z");
        company.edit().change(0, job().withTitle("Chair"));
        String then = " AND snapshot_date = to_datetime('2026-09-16T11:59:59Z')";
        assertThat(query(JOBS + CHIEF + then, "queryMode=snapshot").texts(JOB + "/job_title"))
                .containsExactly("Chief Executive Officer");

        String since = " WHERE last_modified_on > to_datetime('2026-09-15T12:00:00Z')";
        Xml changed = query(JOBS + since);
        assertThat(changed.texts(JOB + "/job_title")).containsExactly("Chair", "Chief Executive Officer");
        assertThat(changed.all(JOB + "/action")).isEmpty();
        assertThat(changed.text("sfobject/execution_timestamp")).isEqualTo("2026-09-16T12:00:00.000Z");
        assertThat(ids(PEOPLE + since)).isEmpty();
    }

    @Test
    void pagingSurvivesEditsAndCanBeSorted() {
        List<String> everyone = ids(PEOPLE);
        Xml first = query(PEOPLE, "maxRows=10");
        company.edit().delete(0);
        assertThat(column(pagesFrom(first), "person/person_id_external")).isEqualTo(everyone);
        assertThat(query(JOBS + " ORDER BY start_date DESC").texts("sfobject/person/employment_information/start_date"))
                .hasSize(everyone.size() - 1)
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void logItemsReplaceAFieldOrThePersonForSomeReplies() {
        sfapi.logItems().omitField("000001", "job_information", "department", LogItems.ALWAYS);
        sfapi.logItems().omitPerson("000001", 1);
        Xml failed = query(JOBS + CHIEF).one("sfobject");
        assertThat(failed.names()).containsExactly("id", "type", "log", "execution_timestamp", "version_id");
        assertThat(failed.text("log/log_item/severity")).isEqualTo("ERROR");

        Xml warned = query(JOBS + CHIEF);
        assertThat(warned.one(JOB).names()).contains("job_title").doesNotContain("department");
        assertThat(warned.text("sfobject/log/log_item/xpath"))
                .isEqualTo("//sfobject[1]/person/employment_information[1]/job_information[1]");

        sfapi.logItems().clear();
        assertThat(departments("")).containsExactly("D1");
    }

    @Test
    void theXsdOptionGivesASchemaThatTheRepliesKeep() throws Exception {
        var validator = SchemaFactory.newDefaultInstance()
                .newSchema(new DOMSource(
                        query(ALL, "resultOptions=xsd").one("sfobject/schema").element()))
                .newValidator();
        List<Xml> people = query(ALL).all("sfobject/person");
        assertThat(people).hasSizeGreaterThan(50);
        for (Xml person : people) {
            validator.validate(new DOMSource(person.element()));
        }
    }

    @Test
    void pickListFieldsHoldExternalCodesOfTheListThatTheyDeclare() {
        Xml page = query(ALL);
        int checked = 0;
        for (Xml field : describeEx("CompoundEmployee").all("field")) {
            for (String list : field.texts("picklist/id")) {
                List<String> values = page.texts("sfobject" + field.text("name"));
                assertThat(tenant.pickLists().list(list).options())
                        .map(Option::code)
                        .containsAll(values);
                checked += values.size();
            }
        }
        assertThat(checked).isGreaterThan(300);
    }

    private Fact.Job job() {
        return company.worker(0, company.startDay()).job();
    }

    private List<String> ids(String sfql) {
        return query(sfql).texts("sfobject/person/person_id_external");
    }

    private List<String> departments(String conditions) {
        return query(JOBS + CHIEF + conditions).texts(JOB + "/department");
    }
}
