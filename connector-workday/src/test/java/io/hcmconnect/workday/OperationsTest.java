package io.hcmconnect.workday;

import static io.hcmconnect.workday.Tenants.failure;
import static io.hcmconnect.workday.Tenants.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.client.Executed;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.samples.Samples;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickLists;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Operations besides Get_Workers. */
class OperationsTest {
    private static final String CHANGE = "Change_Work_Contact_Information";
    private static final String NEW_EMAIL = """
            {"Change_Work_Contact_Information_Data": {
               "Person_Contact_Information_Data": {"Person_Email_Information_Data": {"Replace_All": true,
                 "Email_Information_Data": {
                   "Usage_Data": {"Public": true, "Type_Data": {"Primary": true,
                     "Type_Reference": {"Communication_Usage_Type_ID": "WORK"}}},
                   "Email_Data": {"Email_Address": "o'neil&co@acme.example"}}}},
               "Event_Effective_Date": "2026-03-01",
               "Person_Reference": {"WID": "%s"}},
             "Business_Process_Parameters": {"Run_Now": true, "Auto_Complete": true}}""";

    private final WorkdayTenant tenant = Tenants.start(30);
    private final WorkdayClient workday = Tenants.client(tenant);
    private final String wid = Tenants.wids(tenant).get(0);
    private final Json newEmail = Json.of(NEW_EMAIL.formatted(wid));

    @AfterEach
    void close() {
        workday.close();
        tenant.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Get_Organizations", "Get_Locations", "Get_Job_Profiles", "Staffing/Get_Positions"})
    void anyGetOperationPagesAndLooksUpByKey(String object) {
        List<Document> all = workday.query(object).pageSize(3).list();
        Document last = all.get(all.size() - 1);

        assertThat(all).hasSizeGreaterThan(3).allMatch(record -> json(record).size() > 1);
        assertThat(workday.query(object)
                        .where(Filter.field("WID").eq(last.key().orElseThrow()))
                        .list())
                .containsExactly(last);
    }

    @Test
    void inactiveOrganizationsAreReadUnlessTheFilterSaysOtherwise() {
        QueryBuilder organizations = workday.query("Get_Organizations");
        Predicate<Document> inactive =
                record -> json(record).at("/Organization_Data/Inactive").asBoolean();

        assertThat(organizations.list()).anyMatch(inactive);
        assertThat(organizations.where("Include_Inactive = false").list())
                .isNotEmpty()
                .noneMatch(inactive);
    }

    @Test
    void aJoinFindsItsChildrenByAnyIdOfTheirReference() {
        String site =
                "Worker_Data/Employment_Data/Worker_Job_Data[Primary_Job=true]/Position_Data/Business_Site_Summary_Data/Location_Reference/Location_ID";

        assertThat(workday.query("Get_Workers")
                        .select(site + " as site")
                        .join("Get_Locations on Location_ID=" + site)
                        .where("Exclude_Inactive_Workers = true")
                        .limit(5)
                        .list())
                .hasSize(5)
                .map(Tenants::json)
                .allSatisfy(worker -> assertThat(worker.at("/Get_Locations/0/Location_Reference/Location_ID"))
                        .isEqualTo(worker.get("site")));
    }

    @Test
    void referencesAndCriteriaAreRefusedTogetherWhereTheyAreAChoice() {
        QueryBuilder both = workday.query("Integrations/Get_References").where("WID = 'a' and Reference_ID_Type = 'b'");

        assertThat(failure(Kind.INVALID, both::list))
                .hasMessageContaining("only one of Request_References, Request_Criteria");
    }

    @Test
    void theLogIsFoundUnderAnotherElementName() {
        String founded = "Updated_From = '1999-01-01' and Updated_Through = '%s'";

        assertThat(workday.query("Get_Organizations")
                        .where(founded.formatted("2001-01-01"))
                        .list())
                .isNotEmpty();
        assertThat(workday.query("Get_Organizations")
                        .where(founded.formatted("1999-06-01"))
                        .list())
                .isEmpty();
    }

    @Test
    void anOperationWithoutPagesGivesOneRecord() {
        String organization =
                workday.query("Get_Organizations").list().get(0).key().orElseThrow();
        String id = "Organization_Reference/Integration_ID_Reference/ID/";

        assertThat(workday.query("Get_Organization")
                        .where(Filter.field(id + "value")
                                .eq(organization)
                                .and(Filter.field(id + "System_ID").eq("WD-WID")))
                        .list())
                .singleElement()
                .matches(record ->
                        json(record).has("Organization_Data") && !json(record).has("version"));
    }

    @Test
    void aServiceNeverSeenBeforeWorksTheSameWay() {
        String wsdl = """
                <definitions xmlns="http://schemas.xmlsoap.org/wsdl/" xmlns:x="http://www.w3.org/2001/XMLSchema"><types>
                <x:schema><x:element name="Ask" type="AskType"/><x:element name="Tell" type="TellType"/>
                 <x:complexType name="AskType"><x:sequence>
                  <x:element name="Ship_Request_Criteria_Data"><x:complexType><x:sequence>
                   <x:element name="Built" type="x:date" minOccurs="0"/></x:sequence></x:complexType></x:element>
                  <x:element name="Ship_Response_Group" minOccurs="0"><x:complexType><x:sequence>
                   <x:element name="Include_Crew" type="x:boolean" minOccurs="0"/>
                   <x:element name="Include_Cargo" type="x:boolean" minOccurs="0"/>
                   <x:element name="Include_Extras" type="x:boolean" minOccurs="0"/>
                  </x:sequence></x:complexType></x:element></x:sequence></x:complexType>
                 <x:complexType name="TellType"><x:sequence>
                  <x:element name="Counts"><x:complexType><x:sequence>
                   <x:element name="Total_Results" type="x:int"/></x:sequence></x:complexType></x:element>
                  <x:element name="Fleet" maxOccurs="unbounded"><x:complexType><x:sequence>
                   <x:element name="Ship" type="ShipType" maxOccurs="unbounded"/></x:sequence></x:complexType></x:element>
                 </x:sequence></x:complexType>
                 <x:complexType name="ShipType"><x:sequence><x:element name="Ship_Data"><x:complexType><x:sequence>
                  <x:element name="Crew_Data" type="x:int" maxOccurs="9"/><x:element name="Cargo" type="x:string"/>
                 </x:sequence></x:complexType></x:element></x:sequence></x:complexType>
                </x:schema></types>
                <message name="in"><part name="body" element="Ask"/></message>
                <message name="out"><part name="body" element="Tell"/></message>
                <portType><operation name="Get_Ships"><input message="in"/><output message="out"/></operation></portType>
                </definitions>""";
        String fleet = "<Fleet><Ship><Ship_Data><Crew_Data>7</Crew_Data></Ship_Data></Ship></Fleet>";
        try (CannedTenant navy = CannedTenant.serving(wsdl.getBytes(UTF_8))) {
            navy.server()
                    .on(
                            "wd:Ask",
                            CannedTenant.xml("<Tell><Counts><Total_Results>2</Total_Results></Counts>" + fleet + fleet
                                    + "</Tell>"));

            assertThat(navy.client()
                            .query("Navy/Get_Ships")
                            .select("Ship_Data/Crew_Data")
                            .list())
                    .map(ship -> ship.json().toString())
                    .isEqualTo(Collections.nCopies(2, "{\"Ship_Data\":{\"Crew_Data\":[7]}}"));
            assertThat(navy.server().requests().containing("wd:Ask").get(0).text())
                    .contains("Ship_Request_Criteria_Data", "Include_Crew", "Include_Extras")
                    .doesNotContain("Include_Cargo");
        }
    }

    @Test
    void objectsListsTheUsualServicesAndUnknownNamesGetASuggestion() {
        assertThat(workday.objects())
                .map(ObjectSummary::name)
                .contains("Get_Workers", CHANGE, "Staffing/Get_Positions", "Integrations/Get_References");
        assertThat(failure(Kind.INVALID, () -> workday.describe("Get_Worker"))).hasMessageContaining("'Get_Workers'");
        assertThat(failure(Kind.INVALID, () -> workday.describe("Stafing/Get_Workers")))
                .hasMessageContaining("'Staffing'");
        assertThat(failure(Kind.INVALID, workday.query(CHANGE)::list)).hasMessageContaining("Execute it");
    }

    @Test
    void referenceIdsArePickListsThatLoadOnce() {
        JsonNode location = json(workday.query("Get_Locations").list().get(0)).path("Location_Reference");
        String code = location.path("Location_ID").asText();
        PickLists lists = workday.pickLists();

        assertThat(lists.translate("Location_ID", code, PickListForm.CODE, PickListForm.LABEL))
                .isEqualTo(location.path("Descriptor").asText());
        assertThat(lists.translate("Location_ID", code, PickListForm.CODE, PickListForm.ID))
                .isEqualTo(location.path("WID").asText());
        failure(Kind.RECORD, () -> lists.translate("Location_ID", "Atlantis", PickListForm.LABEL, PickListForm.CODE));
        assertThat(tenant.requests().containing("Get_References_Request")).hasSize(1);
        failure(Kind.INVALID, () -> lists.options("No_Such_ID"));
    }

    @Test
    void writesAnEmailBack() {
        Executed executed = workday.execute(CHANGE, newEmail);

        assertThat(executed.reply().toString()).contains("Event_Reference");
        assertThat(workday.query("Get_Workers")
                        .select("workEmail")
                        .where(Filter.field("WID").eq(wid))
                        .list())
                .map(worker -> json(worker).path("workEmail").asText())
                .containsExactly("o'neil&co@acme.example");
    }

    @Test
    void aDryRunPrintsTheRequestAndSendsNothing() {
        assertThat(workday.explain(CHANGE, newEmail).toString())
                .containsSubsequence("Auto_Complete", "Run_Now", "Person_Reference", "o'neil&amp;co", "Usage_Data");
        assertThat(tenant.requests().containing("Envelope")).isEmpty();
    }

    @Test
    void inputThatDoesNotFitIsRefusedWithEveryMistake() {
        Json wrong = Json.of(newEmail.toString()
                .replace("2026-03-01", "01.03.2026")
                .replace("Email_Address", "Email_Adress")
                .replace("\"WID\"", "\"Descriptor\"")
                .replace("\"Run_Now\": true", "\"Run_Now\": [true, false]"));

        assertThat(failure(Kind.INVALID, () -> workday.execute(CHANGE, wrong)))
                .hasMessageContainingAll(
                        "Event_Effective_Date needs a date",
                        "Did you mean 'Email_Address'",
                        "Email_Data needs Email_Address",
                        "Person_Reference needs an ID",
                        "at most 1 of Run_Now");
        assertThat(tenant.requests().containing("Envelope")).isEmpty();
    }

    @Test
    void exceptionsInsideASuccessAreReported() {
        String reply = """
                <Change_Work_Contact_Information_Response><Exceptions_Response_Data><Exceptions_Data><Exception_Data>
                <Classification>%s</Classification><Message>Look here.</Message></Exception_Data></Exceptions_Data>
                </Exceptions_Response_Data></Change_Work_Contact_Information_Response>""";
        tenant.faults().on(CHANGE + "_Request").nth(1, Fault.answer(CannedTenant.xml(reply.formatted("Warning"))));
        assertThat(workday.execute(CHANGE, newEmail).warnings()).containsExactly("Warning: Look here.");

        tenant.faults().on(CHANGE + "_Request").nth(1, Fault.answer(CannedTenant.xml(reply.formatted("Error"))));
        assertThat(failure(Kind.REFUSED, () -> workday.execute(CHANGE, newEmail)))
                .hasMessageContaining("Error: Look here.");
    }

    @Test
    void aWriteWhoseReplyIsLostIsNotSentAgain() {
        tenant.faults().on(CHANGE + "_Request").once(Fault.lostReply());

        ConnectorException failure = failure(Kind.NETWORK, () -> workday.execute(CHANGE, newEmail));

        assertThat(failure).hasMessageContaining("may have been applied").matches(e -> !failure.retryable());
        assertThat(tenant.requests().containing(CHANGE + "_Request")).hasSize(1);
    }

    @Test
    void referencesOfTwoListsAreNotTakenForAnAnd() {
        try (CannedTenant real = CannedTenant.serving(Samples.bytes(CannedTenant.HUMAN_RESOURCES))) {
            QueryBuilder both = real.client()
                    .query("Get_Change_Legal_Name")
                    .where("Employee_ID = '1' and Universal_Identifier_ID = '2'");

            assertThat(failure(Kind.INVALID, both::list)).hasMessageContaining("cannot be tested twice");
        }
    }

    @Test
    void aReplyKeepsFieldsThatOnlyLookLikeAnEcho() {
        tenant.faults().on(CHANGE + "_Request").once(Fault.answer(CannedTenant.xml("""
                <Change_Work_Contact_Information_Response version="v44.0"><Leave_Request_References>1\
                </Leave_Request_References></Change_Work_Contact_Information_Response>""")));

        assertThat(workday.execute(CHANGE, newEmail).reply()).hasToString("{\"Leave_Request_References\":\"1\"}");
    }

    @Test
    void aPlanMasksAPasswordThatIsBeingSet() {
        try (CannedTenant real = CannedTenant.serving(Samples.bytes(CannedTenant.HUMAN_RESOURCES))) {
            Json input =
                    Json.of("{\"Workday_Account_for_Worker_Data\": {\"User_Name\": \"u\", \"Password\": \"hunter2\"},"
                            + "\"Non_Worker_Reference\": {\"WID\": \"a\"}}");

            assertThat(real.client().explain("Update_Workday_Account", input).toString())
                    .contains("User_Name>u<")
                    .doesNotContain("hunter2");
        }
    }
}
