package io.hcmconnect.workday;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.samples.Samples;
import java.io.ByteArrayInputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Holds each field against what the JDK's XPath finds in the replies of real tenants. */
class EmployeeCapturesTest {

    private static final XPath XPATH = XPathFactory.newInstance().newXPath();
    private static final String USAGE =
            "[Usage_Data/Type_Data[@Primary='1' or @Primary='true']/Type_Reference/ID='%s']";
    private static final String ORGANIZATION = "Worker_Data/Organization_Data/*[%s]/Organization_Data/Organization_";

    private static Map<String, String> expressions() {
        Map<String, String> where = new HashMap<>();
        """
        userName Worker_Data/User_ID
        firstName .//Legal_Name_Data//First_Name
        middleName .//Legal_Name_Data//Middle_Name
        lastName .//Legal_Name_Data//Last_Name
        preferredName .//Preferred_Name_Data//First_Name
        jobTitle .//Business_Title
        jobCode .//ID[@type='Job_Profile_ID']
        positionId .//Position_Data/Position_ID
        managerId (.//Manager_Reference)[last()]/ID[@type!='WID']
        managerName (.//Manager)[last()]/Worker_Descriptor
        location .//Business_Site_Summary_Data/Name
        locationId .//Business_Site_Summary_Data/Location_Reference/ID[@type!='WID']
        country .//Business_Site_Summary_Data//ID[@type='ISO_3166-1_Alpha-2_Code']
        hireDate .//Hire_Date
        originalHireDate .//Original_Hire_Date
        terminationDate .//Termination_Date
        payGroup .//ID[@type='External_Pay_Group_ID']
        basePay .//Total_Base_Pay
        birthDate substring(.//Personal_Data//Birth_Date, 1, 10)
        employeeId Worker_Reference/ID[@type='Employee_ID'] | Worker_Data/Worker_ID
        """.lines().map(line -> line.split(" ", 2)).forEach(words -> where.put(words[0], words[1]));
        where.put("workEmail", ".//Email_Address_Data" + USAGE.formatted("WORK") + "/Email_Address");
        where.put("personalEmail", ".//Email_Address_Data" + USAGE.formatted("HOME") + "/Email_Address");
        Map.of(
                        "department",
                        ".//ID='SUPERVISORY'",
                        "costCenter",
                        ".//ID='COST_CENTER'",
                        "company",
                        ".//ID/@type='Company_Reference_ID'")
                .forEach((field, condition) -> {
                    where.put(field, ORGANIZATION.formatted(condition) + "Name");
                    where.put(field + "Id", ORGANIZATION.formatted(condition) + "Reference_ID");
                });
        return where;
    }

    @Test
    void everyCaptureGivesTheValuesInItsXml() throws Exception {
        Set<String> filled = new TreeSet<>();

        try (CannedTenant tenant = CannedTenant.serving(Samples.bytes(CannedTenant.HUMAN_RESOURCES))) {
            for (String name : Samples.list("workday/responses")) {
                if (!name.contains("Get_Workers")) {
                    continue;
                }
                String xml = new String(Samples.bytes(name), UTF_8);
                NodeList workers = workers(xml);
                // Two publishers cut their captures short without mending the counters.
                tenant.server()
                        .on(
                                "Get_Workers_Request",
                                CannedTenant.xml(
                                        xml.replaceAll("((Total|Page)_Results>)\\d+", "$1" + workers.getLength())));
                String[] fields = Stream.of(EmployeeField.values())
                        .filter(field -> field != EmployeeField.TIME_ZONE)
                        .map(EmployeeField::fieldName)
                        .toArray(String[]::new);

                List<JsonNode> records =
                        tenant.client().query("Employee").select(fields).onNotice(empty -> {}).list().stream()
                                .map(Tenants::json)
                                .toList();

                assertThat(records).as(name).hasSize(workers.getLength());
                for (int i = 0; i < records.size(); i++) {
                    assertSame((Element) workers.item(i), records.get(i), name);
                    records.get(i)
                            .propertyStream()
                            .filter(field -> !field.getValue().isNull())
                            .forEach(field -> filled.add(field.getKey()));
                }
            }
        }

        assertThat(Stream.of(EmployeeField.values())
                        .map(EmployeeField::fieldName)
                        .filter(field -> !filled.contains(field)))
                .as("the fields that docs/assumptions.md lists as resting on the schema alone")
                .containsExactly(
                        "mobilePhone",
                        "managerId",
                        "managerName",
                        "timeZone",
                        "terminationDate",
                        "basePay",
                        "currency",
                        "payFrequency",
                        "personalEmail");
    }

    /** Its type is not COMPANY, and three hierarchies beside it have types that begin so. */
    @Test
    void theCompanyWhoseTypeIs123456IsFoundByItsReference() throws Exception {
        byte[] capture = Samples.bytes("workday/responses/Get_Workers_v40.0_organizations.xml");
        String xml = new String(capture, UTF_8);
        String company = ORGANIZATION.formatted(".//Organization_Type_Reference/ID='123456'");
        Element worker = (Element) workers(xml).item(0);

        try (CannedTenant tenant = CannedTenant.serving(Samples.bytes(CannedTenant.HUMAN_RESOURCES))) {
            tenant.server().on("Get_Workers_Request", CannedTenant.xml(xml));
            JsonNode record = Tenants.json(tenant.client()
                    .query("Employee")
                    .select("company", "companyId")
                    .list()
                    .get(0));

            assertThat(record)
                    .map(JsonNode::asText)
                    .doesNotContain("")
                    .containsExactly(
                            XPATH.evaluate(company + "Name", worker), XPATH.evaluate(company + "Reference_ID", worker));
        }
    }

    /** A demo tenant has such a worker, and no sample does. The reply is our own. */
    @Test
    void ofEightyAddressesThePrimaryOneOfEachUsageCounts() {
        String usage =
                "<Usage_Data><Type_Data Primary='%d'><Type_Reference><ID type='Communication_Usage_Type_ID'>%s</ID></Type_Reference></Type_Data></Usage_Data>";
        String emails = IntStream.range(0, 80)
                .mapToObj(i ->
                        "<Email_Address_Data><Email_Address>a%d@example.com</Email_Address>%s</Email_Address_Data>"
                                .formatted(
                                        i, usage.formatted(i == 41 || i == 58 ? 1 : 0, i % 2 == 0 ? "WORK" : "HOME")))
                .collect(Collectors.joining());
        String phones = IntStream.range(0, 79)
                .mapToObj(i ->
                        ("<Phone_Data International_Formatted_Phone='+1 415-555-01%02d'><Phone_Device_Type_Reference>"
                                        + "<ID type='Phone_Device_Type_ID'>Mobile</ID></Phone_Device_Type_Reference>%s</Phone_Data>")
                                .formatted(i, usage.formatted(i == 3 || i == 70 ? 1 : 0, i == 70 ? "WORK" : "HOME")))
                .collect(Collectors.joining());
        try (CannedTenant tenant = CannedTenant.serving(Samples.bytes(CannedTenant.HUMAN_RESOURCES))) {
            tenant.server().on("Get_Workers_Request", CannedTenant.xml("""
                <Get_Workers_Response><Response_Results><Total_Results>1</Total_Results></Response_Results>
                <Response_Data><Worker><Worker_Data><Worker_ID>1</Worker_ID>
                <Personal_Data><Contact_Data>%s%s</Contact_Data></Personal_Data>
                </Worker_Data></Worker></Response_Data></Get_Workers_Response>""".formatted(phones, emails)));

            JsonNode record = Tenants.json(tenant.client()
                    .query("Employee")
                    .select("workEmail", "personalEmail", "workPhone", "mobilePhone")
                    .list()
                    .get(0));

            assertThat(record)
                    .map(JsonNode::asText)
                    .containsExactly("a58@example.com", "a41@example.com", "+14155550170", "+14155550170");
        }
    }

    /** Without prefixes, so that the expressions need none. */
    private static NodeList workers(String xml) throws Exception {
        byte[] plain = xml.replaceAll("(</?|\\s)(?!xmlns)\\w+:(?=[\\w-]+[\\s>/=])", "$1")
                .getBytes(UTF_8);
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(plain))
                .getElementsByTagName("Worker");
    }

    private static void assertSame(Element worker, JsonNode record, String name) throws XPathExpressionException {
        for (Map.Entry<String, String> field : expressions().entrySet()) {
            assertThat(record.get(field.getKey()).asText(""))
                    .as(name + " " + field.getKey())
                    .isEqualTo(XPATH.evaluate(field.getValue(), worker));
        }
        String percent = XPATH.evaluate(".//Full_Time_Equivalent_Percentage", worker);
        assertThat(record.get("fte").asDouble(0)).isEqualTo(percent.isEmpty() ? 0 : Double.parseDouble(percent) / 100);
        assertThat(record.get("status").asText(""))
                .isEqualTo(
                        XPATH.evaluate(".//Worker_Status_Data/Active", worker).replace("1", "active"));
        String phone = ".//Phone_Data" + USAGE.formatted("WORK");
        for (Map.Entry<String, String> entry : Map.of("workPhone", phone, "mobilePhone", phone + "[.//ID='Mobile']")
                .entrySet()) {
            String parts = "concat(P/International_Phone_Code, P/Area_Code, P/Phone_Number, P/Phone_Extension)"
                    .replace("P/", entry.getValue() + "/");
            assertThat(record.get(entry.getKey()).asText("").replaceAll("[+ x]", ""))
                    .as(name)
                    .isEqualTo(XPATH.evaluate(parts, worker).replaceAll("\\D", ""));
        }
    }
}
