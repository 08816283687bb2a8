package io.hcmconnect.workday;

import static io.hcmconnect.spi.query.Filter.field;
import static io.hcmconnect.workday.Tenants.failure;
import static io.hcmconnect.workday.Tenants.json;
import static io.hcmconnect.workday.Tenants.keys;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Request;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkersTest {
    private static final String PAGE = "Get_Workers_Request";
    private static final LocalDate TODAY = LocalDate.parse("2026-03-01");

    record Contact(String employeeId, String legalLastName, String workEmail, String jobTitle, String managerName) {}

    private final WorkdayTenant tenant = Tenants.start(200);
    private final Company company = tenant.company();
    private final WorkdayClient workday = Tenants.client(tenant);
    private final QueryBuilder references = workday.query("Get_Workers").select("Worker_Reference");

    @AfterEach
    void close() {
        workday.close();
        tenant.close();
    }

    private List<Worker> employees() {
        return company.histories(company.now())
                .map(history -> history.on(TODAY))
                .filter(worker -> !worker.identity().contractor())
                .toList();
    }

    private Worker withTwoJobsAndAHomeEmail() {
        return employees().stream()
                .filter(worker -> worker.secondJob() != null
                        && worker.emails().all().stream().anyMatch(email -> email.usage() == Fact.Usage.HOME))
                .findFirst()
                .orElseThrow();
    }

    private List<String> flagsSent() {
        List<Request> pages = tenant.requests().containing(PAGE);
        return Pattern.compile("<wd:((In|Ex)clude_\\w+)>")
                .matcher(pages.get(pages.size() - 1).text().replaceFirst(".*<wd:Response_Group>", ""))
                .results()
                .map(flag -> flag.group(1))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"Get_Workers,v44.0", "Get_Workers,v31.2", "Staffing/Get_Workers,v26.1"})
    void shortNamesGiveTheWorkEmailThePrimaryJobAndTheManager(String object, String version) {
        Worker worker = withTwoJobsAndAHomeEmail();
        String workEmail = worker.emails().all().stream()
                .filter(email -> email.usage() == Fact.Usage.BUSINESS)
                .findFirst()
                .orElseThrow()
                .address();

        try (WorkdayClient client = Tenants.client(tenant, "version", version)) {
            Contact contact = client.query(object)
                    .select("employeeId", "legalLastName", "workEmail", "jobTitle", "managerName")
                    .where(field("Employee_ID").eq(worker.identity().workerId()))
                    .list(Contact.class)
                    .get(0);

            assertThat(contact)
                    .isEqualTo(new Contact(
                            worker.identity().workerId(),
                            worker.personal().lastName(),
                            workEmail,
                            worker.job().title(),
                            contact.managerName()));
            assertThat(contact.managerName())
                    .contains(company.worker(worker.job().manager(), TODAY)
                            .personal()
                            .lastName());
        }
    }

    @ParameterizedTest
    @CsvSource({"v39.0,Birth_Date", "v40.0,Personal_Information_Data/Birth_Date"})
    void pathsAreThoseOfTheChosenVersion(String version, String path) {
        try (WorkdayClient chosen = Tenants.client(tenant, "version", version)) {
            assertThat(chosen.query("Get_Workers")
                            .select("Worker_Data/Personal_Data/" + path + " as born")
                            .limit(1)
                            .list())
                    .map(worker -> Tenants.json(worker).path("born").asText())
                    .containsExactly(tenant.company()
                            .worker(0, tenant.company().startDay())
                            .personal()
                            .birthDate()
                            .toString());
        }
    }

    @Test
    void secondJobsComeUnasked() {
        Document worker = workday.query("Get_Workers")
                .where(field("WID").eq(withTwoJobsAndAHomeEmail().identity().wid()))
                .list()
                .get(0);

        assertThat(json(worker).at("/Worker_Data/Employment_Data/Worker_Job_Data"))
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({
        "Worker_Reference,Reference",
        "employeeId,Reference Personal_Information",
        "hireDate,Reference Employment_Information",
        "jobTitle,Reference Additional_Jobs Employment_Information",
        "managerId,Reference Management_Chain_Data",
        "Worker_Data/Compensation_Data,Reference Compensation"
    })
    void onlyTheNeededSectionsTravel(String select, String flags) {
        List<Document> workers =
                workday.query("Get_Workers").select(select).limit(5).list();

        assertThat(workers)
                .anyMatch(worker -> json(worker).size() > 0)
                .allMatch(worker -> worker.key().isPresent());
        assertThat(flagsSent()).map(flag -> flag.substring("Include_".length())).containsExactly(flags.split(" "));
    }

    @Test
    void flagsAreOptionsButCannotDropWhatIsSelected() {
        references.option("Include_Transaction_Log_Data", true).limit(1).list();

        assertThat(flagsSent()).containsExactly("Include_Reference", "Include_Transaction_Log_Data");
        assertThat(failure(
                        Kind.INVALID,
                        references.select("workEmail").option("Include_Personal_Information", false)::list))
                .hasMessageContaining("cannot be false");
    }

    @Test
    void saysSoWhenASelectedFieldNeverCameBack() {
        tenant.quirks().withhold("Include_Compensation");
        List<Notice> notices = new ArrayList<>();

        references
                .select("Worker_Data/Compensation_Data")
                .onNotice(notices::add)
                .list();

        assertThat(notices).singleElement().asString().contains("Compensation_Data");
    }

    @ParameterizedTest
    @CsvSource({"Get_Workers,v44.0", "Staffing/Get_Workers,v26.1"})
    void unknownIdsAreRejectedAndCostNoOther(String object, String version) {
        List<Identity> known =
                employees().stream().limit(3).map(Worker::identity).toList();
        List<String> ids = new ArrayList<>(List.of("O'Neil & <co>, 100%+", "nobody"));
        known.forEach(identity -> ids.add(identity.workerId()));
        List<Rejected> rejected = new ArrayList<>();

        try (WorkdayClient client = Tenants.client(tenant, "version", version)) {
            QueryBuilder query =
                    client.query(object).select("Worker_Reference").pageSize(2).onRejected(rejected::add);

            assertThat(keys(query.where(field("Employee_ID").in(ids))))
                    .containsExactlyInAnyOrderElementsOf(
                            known.stream().map(Identity::wid).toList());
            assertThat(keys(query.where(field("Employee_ID").eq("alone")))).isEmpty();
        }
        assertThat(rejected).map(item -> item.key().orElseThrow()).containsExactly(ids.get(0), "nobody", "alone");
    }

    @Test
    void whenNoIdIsKnownNothingIsDeliveredWhateverComes() {
        tenant.faults().on(PAGE).once(Fault.answer(CannedTenant.xml("""
                <Get_Workers_Response><Response_Results><Total_Results>1</Total_Results></Response_Results>
                <Response_Data><Worker/></Response_Data><Invalid_Reference_ID_Response><Invalid_Reference>
                <Invalid_Reference_ID>X</Invalid_Reference_ID><Invalid_Reference_ID_Type>WID</Invalid_Reference_ID_Type>
                </Invalid_Reference></Invalid_Reference_ID_Response></Get_Workers_Response>""")));
        List<Rejected> rejected = new ArrayList<>();

        assertThat(references.where("WID = 'x'").onRejected(rejected::add).list())
                .isEmpty();
        assertThat(rejected).hasSize(1);
    }

    @Test
    void aLongListIsBatchedUnderOnePinnedMoment() {
        List<String> ids = new ArrayList<>();
        IntStream.range(0, 2100).forEach(i -> ids.add("unknown-" + i));
        employees()
                .forEach(worker ->
                        ids.add(ids.size() * 31 % 2100, worker.identity().workerId()));
        List<Rejected> rejected = new ArrayList<>();

        assertThat(keys(references.where(field("Employee_ID").in(ids)).onRejected(rejected::add)))
                .containsExactlyInAnyOrderElementsOf(employees().stream()
                        .map(worker -> worker.identity().wid())
                        .toList());
        assertThat(rejected).hasSize(2100);
        assertThat(tenant.requests().containing(PAGE)).hasSize(3);
        assertThat(tenant.requests().containing("Server_Timestamp_Get")).hasSize(1);
    }

    @Test
    void criteriaAndIdsOfSeveralTypesCombine() {
        Identity contractor = company.histories(company.now())
                .map(History::identity)
                .filter(Identity::contractor)
                .findFirst()
                .orElseThrow();
        Identity employee = employees().get(0).identity();
        Filter either =
                field("Employee_ID").eq(employee.workerId()).or(field("WID").eq(contractor.wid()));

        assertThat(keys(references.where(either))).containsExactlyInAnyOrder(employee.wid(), contractor.wid());
        assertThat(keys(references.where(either.and(field("Exclude_Employees").eq(true)))))
                .containsExactly(contractor.wid());
    }

    @Test
    void eachOrBranchIsOneLogBlock() {
        MovableClock clock = (MovableClock) company.clock();
        clock.advance(Duration.ofDays(400));
        int early = company.edit().hire(LocalDate.parse("2027-05-01")).worker();
        clock.set(Instant.parse("2027-05-01T20:00:00Z"));
        int backDated = company.edit().hire(LocalDate.parse("2027-04-29")).worker();
        Map<String, String> window = Map.of("last", "2027-04-30T20:00:00Z", "now", "2027-05-01T20:00:00Z");
        String updated = "Updated_From = :last and Updated_Through = :now";
        String effective = "Effective_From = :last and Effective_Through = :now";
        IntFunction<String> wid =
                index -> company.history(index).orElseThrow().identity().wid();

        assertThat(keys(references.where(
                        "((%s) or (%s)) and Transaction_Type in ('Hire Employee')".formatted(updated, effective),
                        window)))
                .containsExactly(wid.apply(early), wid.apply(backDated));
        assertThat(keys(references.where(updated + " and Subscriber = 'HCM_Sync'", window)))
                .containsExactly(wid.apply(backDated));
        assertThat(keys(references.where(updated + " and " + effective, window)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Employee_ID = '1' or Exclude_Employees = true                     | cannot evaluate this 'or'
            Exclude_Employees = true or Exclude_Employees = false             | cannot evaluate this 'or'
            Employee_ID = '1' or Organization_Reference/WID = '2'             | cannot evaluate this 'or'
            Employee_ID = '1' or Transaction_Type = 'Hire Employee'           | cannot evaluate this 'or'
            (Employee_ID = '1' and WID = '2') or WID = '3'                    | cannot evaluate this 'or'
            Employee_ID = '1' and WID = '2'                                   | cannot be tested twice
            Employee_ID = ''                                                  | blank
            Employee_ID in ('1', '2', '3', ' ')                               | blank
            Employee_ID != '1'                                                | does not allow the operator
            Employe_ID = '1'                                                  | Did you mean 'Employee_ID'
            Worker_Data/Worker_ID = '1'                                       | not filterable
            Updated_From = '2026-01-01'                                       | needs both 'Updated_From' and 'Updated_Through'
            Effective_From = '2026-01-02' and Effective_Through = '2026-01-01'| is after 'Effective_Through'
            Updated_From = '2026-01-01' and Updated_Through = '2026-03-02'    | cannot be in the future
            Transaction_Type = 'a' and Transaction_Type = 'b'                 | twice
            Transaction_Type = 'a' and Subscriber = 'b'                       | not both
            """)
    void refusesWhatNoRequestCanSayExactly(String filter, String words) {
        assertThat(failure(Kind.INVALID, () -> references.where(filter).list()).getMessage())
                .contains(words);
        assertThat(tenant.requests().containing(PAGE)).isEmpty();
    }

    @Test
    void anUnknownFieldIsAnsweredWithEveryNameThatCanBeSelected() {
        assertThat(failure(Kind.INVALID, () -> references.select("zzzzzzzz").list())
                        .getMessage())
                .contains("employeeId", "Worker_Data")
                .doesNotContain(" more");
    }

    @Test
    void aControlCharacterCostsOnlyItsOwnRecord() {
        Worker worker = employees().get(5);
        company.edit().change(worker.identity().index(), TODAY, worker.address().withStreet("Main\u000BStreet"));
        List<Rejected> rejected = new ArrayList<>();

        List<String> read = keys(references.select("Worker_Data/Personal_Data").onRejected(rejected::add));

        assertThat(read).hasSize(Tenants.wids(tenant).size() - 1);
        assertThat(rejected)
                .singleElement()
                .asString()
                .contains(worker.identity().wid(), "Address");
    }

    @Test
    void theLogShowsEachRequestWithoutItsValues() {
        Logger log = Logger.getLogger("io.hcmconnect.workday");
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        StreamHandler handler = new StreamHandler(lines, new SimpleFormatter());
        handler.setLevel(Level.ALL);
        log.setLevel(Level.ALL);
        log.addHandler(handler);
        try {
            references
                    .where("Employee_ID in ('private-1', 'private-2')")
                    .onRejected(rejected -> {})
                    .list();
        } finally {
            log.removeHandler(handler);
            log.setLevel(null);
            handler.close();
        }

        assertThat(lines.toString(UTF_8))
                .contains("Worker_Reference(ID) x2", "Page=1")
                .doesNotContain("private-", WorkdayTenant.PASSWORD);
    }

    @Test
    void aPlanSendsNoDataRequestAndShowsNoPassword() {
        Plan plan = references.where("Employee_ID = '000123'").explain();

        assertThat(plan.toString()).contains("000123", "Get_Server_Timestamp").doesNotContain(WorkdayTenant.PASSWORD);
        assertThat(tenant.requests().containing("Envelope")).isEmpty();
    }
}
