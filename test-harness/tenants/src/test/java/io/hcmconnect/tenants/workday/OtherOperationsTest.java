package io.hcmconnect.tenants.workday;

import static io.hcmconnect.tenants.workday.Caller.reference;
import static io.hcmconnect.tenants.workday.Caller.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact.Usage;
import io.hcmconnect.tenants.company.MovableClock;
import java.time.LocalDate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OtherOperationsTest {
    private final Company company = Company.of(20, 1, MovableClock.at("2026-03-02T17:00:00Z"));

    @AutoClose
    private final WorkdayTenant tenant = WorkdayTenant.start(company);

    private final Caller caller = new Caller(tenant, "Human_Resources/v44.0");

    @Test
    void organizationsAndLocationsHaveOppositeDefaults() {
        String organizations = "Response_Data/Organization/Organization_Data/Reference_ID";
        assertThat(get(caller, "Organizations", "").texts(organizations))
                .contains("D2")
                .doesNotContain("D0");
        assertThat(get(caller, "Organizations", tag("Include_Inactive", 1)).texts(organizations))
                .contains("D0");
        String sites = "Response_Data/Location/Location_Data/Location_ID";
        assertThat(get(caller, "Locations", "").texts(sites)).contains("DET");
        assertThat(get(caller, "Locations", tag("Exclude_Inactive_Locations", 1))
                        .texts(sites))
                .contains("MUC")
                .doesNotContain("DET");
    }

    @Test
    void formerWorkersTakeAnUpdatedRangeOrReferencesButNotBoth() {
        company.edit().terminate(14, LocalDate.parse("2026-02-20"));
        String ids = "Response_Data/Former_Worker/Former_Worker_Data/ID";
        assertThat(get(caller, "Former_Workers", "").texts(ids)).containsExactly("FW-3", "FW-6", "FW-15");
        assertThat(get(caller, "Former_Workers", tag("Updated_From_Moment", company.now()))
                        .texts(ids))
                .containsExactly("FW-15");
        String references = tag("Request_References", reference("Former_Worker_Reference", "Former_Worker_ID", "FW-3"));
        assertThat(caller.call("Get_Former_Workers_Request", references).texts(ids))
                .containsExactly("FW-3");
        assertThat(caller.call("Get_Former_Workers_Request", references.replace("FW-3", "FW-4"))
                        .fault())
                .contains("'FW-4'");
        assertThat(caller.call("Get_Former_Workers_Request", references + "<Request_Criteria/>")
                        .fault())
                .contains("choice");
    }

    @Test
    void aPositionThatIsYetToExistIsSkippedOnRequest() {
        Caller staffing = new Caller(tenant, "Staffing/v44.0");
        String ids = reference("Positions_Reference", "Position_ID", "P-000002")
                + reference("Positions_Reference", "Position_ID", "P-000005");
        assertThat(staffing.call("Get_Positions_Request", tag("Request_References", ids))
                        .fault())
                .contains("'P-000005'");
        assertThat(staffing.call(
                                "Get_Positions_Request",
                                "<Request_References Skip_Non_Existing_Instances='1'>" + ids + "</Request_References>")
                        .texts("Response_Data/Position/Position_Data/Position_Definition_Data/Position_ID"))
                .containsExactly("P-000002");
    }

    @Test
    void listsReferenceIdsOfOneType() {
        Caller integrations = new Caller(tenant, "Integrations/v44.0");
        assertThat(get(integrations, "References", tag("Reference_ID_Type", "Cost_Center_Reference_ID"))
                        .texts("Response_Data/Reference_ID/Reference_ID_Data/ID"))
                .containsExactly("001000", "002000", "003000", "004000");
        assertThat(get(integrations, "References", tag("Reference_ID_Type", "Nope"))
                        .fault())
                .endsWith("Not a valid Reference ID Type.");
    }

    @Test
    void changesAWorkEmailOnlyWhenTheEventCompletes() {
        assertThat(changeEmail("000015", "HOME", true).fault()).contains("Home usage");
        assertThat(changeEmail("000015", "WORK", true).status()).isEqualTo(200);
        assertThat(workEmail(14)).isEqualTo("new@acme.example");

        assertThat(changeEmail("000016", "WORK", false).status()).isEqualTo(200);
        assertThat(workEmail(15)).isNotEqualTo("new@acme.example");
        assertThat(changeEmail("000016", "WORK", true).fault()).contains("already in progress");

        assertThat(changeEmail("000003", "WORK", true)
                        .text("Exceptions_Response_Data/Exceptions_Data/Exception_Data/Classification"))
                .isEqualTo("Error");
        assertThat(workEmail(2)).isNotEqualTo("new@acme.example");
    }

    private Caller.Answer changeEmail(String employeeId, String usage, boolean autoComplete) {
        return caller.call(
                "Change_Work_Contact_Information_Request",
                Caller.emailChange(employeeId, "new@acme.example", usage, autoComplete));
    }

    private String workEmail(int index) {
        return company.worker(index, company.startDay())
                .emails()
                .of(Usage.BUSINESS)
                .orElseThrow()
                .address();
    }

    private static Caller.Answer get(Caller caller, String what, String criteria) {
        return caller.call("Get_" + what + "_Request", tag("Request_Criteria", criteria));
    }
}
