package io.hcmconnect.tenants.workday;

import io.hcmconnect.tenants.company.Employment;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Fact.Address;
import io.hcmconnect.tenants.company.Fact.Job;
import io.hcmconnect.tenants.company.Fact.Pay;
import io.hcmconnect.tenants.company.Fact.SecondJob;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Slice;
import io.hcmconnect.tenants.company.Worker;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the workers of one page, with the sections that the response group asks for. */
final class WorkerData {
    private final ResponseFilter paging;
    private final Version version;
    private final Set<String> group;
    private final TransactionLogCriteria log;
    private final Map<Integer, Optional<Worker>> managers = new HashMap<>();

    WorkerData(ResponseFilter paging, Set<String> group, TransactionLogCriteria log) {
        this.paging = paging;
        this.version = paging.call().version();
        this.group = group;
        this.log = log;
    }

    /** Writes nothing for a worker who was deleted after the first page. */
    void write(WorkdayXmlWriter xml, int index) {
        History history = paging.call().company().history(index, paging.entry()).orElse(null);
        if (history == null) {
            return;
        }
        Worker worker = history.on(paging.effective());
        xml.start("Worker");
        if (group.contains("Include_Reference")) {
            xml.element("Worker_Reference", Refs.worker(worker))
                    .element(
                            "Worker_Descriptor",
                            version.atLeast(31) ? worker.personal().fullName() : null);
        }
        if (!group.equals(Set.of("Include_Reference"))) {
            xml.start("Worker_Data")
                    .element("Worker_ID", worker.identity().workerId())
                    .element("User_ID", worker.identity().userName());
            sections(xml, history, worker);
            xml.end();
        }
        xml.end();
    }

    private void sections(WorkdayXmlWriter xml, History history, Worker worker) {
        PersonData person = new PersonData(xml, version);
        Job job = worker.job();
        if (group.contains("Include_Personal_Information")) {
            person.personalData(worker, since(history, Address.class));
        }
        if (group.contains("Include_Employment_Information")) {
            xml.start("Employment_Data");
            // Nothing promises that the primary job comes first.
            if (worker.secondJob() != null && group.contains("Include_Additional_Jobs")) {
                job(xml, worker, worker.secondJob(), false, since(history, SecondJob.class));
            }
            if (job != null) {
                job(xml, worker, job, true, since(history, Job.class));
            }
            status(
                    xml,
                    departs(Departure.STATUS_IS_UNDATED) ? history.employmentOn(Slice.OPEN_END) : worker.employment(),
                    worker.onLeave() ? since(history, Fact.Leave.class) : null);
            xml.end();
        }
        if (group.contains("Include_Compensation") && worker.pay() != null) {
            compensation(xml, worker.pay(), since(history, Pay.class));
        }
        if (group.contains("Include_Organizations") && job != null) {
            xml.start("Organization_Data");
            membership(xml, Refs.department(job.department()), "Exclude_Supervisory_Organizations");
            membership(xml, Refs.costCentre(job.department().costCentre()), "Exclude_Cost_Centers");
            membership(xml, Refs.COMPANY, "Exclude_Companies");
            if (worker.pay() != null) {
                membership(
                        xml,
                        Refs.payGroup(worker.pay().payGroup()),
                        Refs.code("Organization_Type_ID", "Pay_Group"),
                        "Exclude_Pay_Groups");
            }
            xml.end();
        }
        if (group.contains("Include_Roles") && job != null && job.profile().grade() >= 6) {
            xml.start("Role_Data")
                    .start("Organization_Role_Data")
                    .start("Organization_Role")
                    .element("Organization_Role_Reference", Refs.code("Organization_Role_ID", "Manager"))
                    .start("Organization_Role_Data")
                    .element("Role_Assigner_Reference", Refs.department(job.department()));
            xml.end().end().end().end();
        }
        if (group.contains("Include_Management_Chain_Data") && job != null) {
            managementChain(xml, job);
        }
        if (group.contains("Include_Related_Persons")) {
            person.emergencyContacts(worker);
        }
        if (group.contains("Include_Transaction_Log_Data")) {
            new LogData(xml, history, Refs.worker(worker)).write(log.matching(history));
        }
        if (group.contains("Include_User_Account")) {
            xml.start("User_Account_Data")
                    .element("User_Name", worker.identity().userName())
                    .element(
                            "Time_Zone_Reference",
                            job == null
                                    ? null
                                    : Refs.code("Time_Zone_ID", job.location().timeZone()))
                    .end();
        }
    }

    private void job(WorkdayXmlWriter xml, Worker worker, Job job, boolean primary, LocalDate since) {
        boolean exempt = job.profile().grade() > 2;
        xml.start("Worker_Job_Data").attribute("Primary_Job", primary);
        xml.start("Position_Data")
                .attribute("Effective_Date", since)
                .element("Position_Reference", Refs.position(job))
                .element("Position_ID", job.positionId())
                .element("Position_Title", job.profile().title())
                .element("Business_Title", job.title())
                .element("Start_Date", primary ? worker.employment().hireDate() : since)
                .element("End_Employment_Date", worker.employment().terminationDate())
                .element(
                        "Worker_Type_Reference",
                        worker.identity().contractor()
                                ? Refs.code("Contingent_Worker_Type_ID", "Contractor")
                                : Refs.code("Employee_Type_ID", "Regular"))
                .element(
                        "Position_Time_Type_Reference",
                        Refs.code(
                                "Position_Time_Type_ID",
                                job.fte().compareTo(BigDecimal.ONE) < 0 ? "Part_time" : "Full_time"))
                .element("Job_Exempt", exempt)
                .element("Scheduled_Weekly_Hours", job.fte().multiply(BigDecimal.valueOf(40)))
                .element("Default_Weekly_Hours", 40)
                .element("Full_Time_Equivalent_Percentage", job.fte().movePointRight(2));
        xml.start("Job_Profile_Summary_Data")
                .element("Job_Profile_Reference", Refs.jobProfile(job.profile()))
                .element("Job_Exempt", exempt)
                .element("Management_Level_Reference", Refs.managementLevel(job.profile()))
                .element("Job_Profile_Name", job.profile().title())
                .element("Work_Shift_Required", false)
                .element("Critical_Job", false)
                .end();
        xml.start("Business_Site_Summary_Data")
                .element("Location_Reference", Refs.location(job.location()))
                .element("Name", job.location().city())
                .element("Scheduled_Weekly_Hours", 40);
        new PersonData(xml, version).siteAddress(job.location());
        xml.end()
                .element(
                        "Manager_as_of_last_detected_manager_change_Reference",
                        manager(job).map(Refs::worker).orElse(null))
                .end()
                .end();
    }

    private void status(WorkdayXmlWriter xml, Employment employment, @Nullable LocalDate onLeaveSince) {
        LocalDate left = employment.terminationDate();
        xml.start("Worker_Status_Data")
                .element("Active", employment.active())
                .element("Active_Status_Date", left == null ? employment.hireDate() : left)
                .element("Hire_Date", employment.hireDate())
                .element("Original_Hire_Date", employment.originalHireDate())
                .element("End_Employment_Date", left)
                .element("Continuous_Service_Date", employment.hireDate())
                .element("First_Day_of_Work", employment.hireDate())
                .element("Retired", false)
                .element("Seniority_Date", employment.originalHireDate())
                .element("Days_Unemployed", 0)
                .element("Terminated", left != null)
                .element("Termination_Date", left)
                .element("Pay_Through_Date", left)
                .element(
                        "Hire_Rescinded",
                        version.atLeast(31) ? employment.status() == Employment.Status.HIRE_RESCINDED : null)
                .element("Termination_Last_Day_of_Work", left)
                .element("Not_Returning", false)
                .element("Return_Unknown", false);
        if (onLeaveSince != null) {
            xml.start("Leave_Status_Data")
                    .element("On_Leave", true)
                    .element("Leave_Start_Date", onLeaveSince)
                    .end();
        }
        xml.element("Rehire", employment.rehired()).end();
    }

    private static void compensation(WorkdayXmlWriter xml, Pay pay, LocalDate since) {
        Ref currency = Refs.code("Currency_ID", pay.currency());
        xml.start("Compensation_Data").element("Compensation_Effective_Date", since);
        xml.start("Salary_and_Hourly_Data")
                .element("Compensation_Plan_Reference", Refs.code("Compensation_Plan_ID", "Salary_Plan"))
                .element("Amount", pay.annualAmount())
                .element("Currency_Reference", currency)
                .element("Frequency_Reference", Refs.ANNUAL)
                .element("Assignment_Effective_Date", since)
                .end();
        xml.start("Employee_Compensation_Summary_Data")
                .start("Employee_Compensation_Summary_Data")
                .element("Total_Base_Pay", pay.annualAmount())
                .element("Currency_Reference", currency)
                .element("Frequency_Reference", Refs.ANNUAL);
        xml.end().end().end();
    }

    private void membership(WorkdayXmlWriter xml, Ref organization, String excludedBy) {
        membership(xml, organization, Refs.organizationType(organization), excludedBy);
    }

    private void membership(WorkdayXmlWriter xml, Ref organization, Ref type, String excludedBy) {
        if (!group.contains(excludedBy)) {
            xml.start("Worker_Organization_Data")
                    .element("Organization_Reference", organization)
                    .start("Organization_Data")
                    .element("Organization_Reference_ID", organization.id())
                    .element("Organization_Code", organization.id())
                    .element("Organization_Name", organization.descriptor())
                    .element("Organization_Type_Reference", type)
                    .end()
                    .end();
        }
    }

    /** From the top of the company down to the worker's own manager. */
    private void managementChain(WorkdayXmlWriter xml, Job job) {
        List<Map.Entry<Job, Worker>> chain = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        for (Job below = job; below != null && seen.add(below.manager()); ) {
            Worker manager = manager(below).orElse(null);
            if (manager == null) {
                break;
            }
            chain.add(departs(Departure.MANAGEMENT_CHAIN_RUNS_UPWARDS) ? chain.size() : 0, Map.entry(below, manager));
            below = manager.job();
        }
        xml.start("Management_Chain_Data").start("Worker_Supervisory_Management_Chain_Data");
        for (Map.Entry<Job, Worker> link : chain) {
            Ref manager = Refs.worker(link.getValue());
            xml.start("Management_Chain_Data")
                    .element(
                            "Organization_Reference",
                            Refs.department(link.getKey().department()))
                    .element("Manager_Reference", manager);
            if (version.atLeast(31)) {
                xml.start("Manager")
                        .element("Worker_Reference", manager)
                        .element("Worker_Descriptor", manager.descriptor())
                        .end();
            }
            xml.end();
        }
        xml.end().end();
    }

    private boolean departs(Departure departure) {
        return paging.call().quirks().departs(departure);
    }

    private Optional<Worker> manager(Job job) {
        return managers.computeIfAbsent(
                job.manager(), index -> paging.call().company().manager(job, paging.effective(), paging.entry()));
    }

    /** The day from which the fact in force has held; before the hire, the hire date. */
    private <F extends Fact> LocalDate since(History history, Class<F> kind) {
        for (Slice<F> slice : history.slices(kind)) {
            if (slice.holdsOn(paging.effective())) {
                return slice.start();
            }
        }
        return history.employmentOn(paging.effective()).hireDate();
    }
}
