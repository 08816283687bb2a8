package io.hcmconnect.workday.wws;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Which flag of {@code Get_Workers} brings which part of a worker. The schema does not say. */
final class WorkerSections {
    static final String ADDITIONAL_JOBS = "Include_Additional_Jobs";
    private static final String PERSONAL = "Include_Personal_Information";
    private static final String EMPLOYMENT = "Include_Employment_Information";
    private static final String DATA = "Worker_Data";

    /** Workday's own default, and second jobs, which it would leave out. */
    static final List<String> USUAL = List.of(
            PERSONAL, EMPLOYMENT, ADDITIONAL_JOBS, "Include_Compensation", "Include_Organizations", "Include_Roles");

    /** The elements that Workday sends if any section is asked for, and otherwise leaves out. */
    private static final Set<String> WITH_ANY =
            Set.of("Worker_ID", "User_ID", "Universal_ID", "Integration_Field_Override_Data");

    /** Each line is a path below {@code Worker_Data}, and the flags without {@code Include_}. */
    private static final Map<String, List<String>> SECTIONS = table("""
            Personal_Data Personal_Information
            Employment_Data Employment_Information
            Employment_Data/Worker_Job_Data Additional_Jobs
            Employment_Data/Worker_Job_Data/Position_Data/Collective_Agreement_Summary_Data Collective_Agreement_Data
            Employment_Data/Worker_Job_Data/Position_Data/Employee_Probation_Period_Summary_Data Probation_Period_Data
            Employment_Data/International_Assignment_Summary_Data Additional_Jobs
            Compensation_Data Compensation
            Organization_Data Organizations
            Role_Data Roles
            Management_Chain_Data Management_Chain_Data
            Benefit_Enrollment_Data Benefit_Enrollments
            Benefit_Eligibility_Data Benefit_Eligibility
            Related_Person_Data Related_Persons
            Qualification_Data Qualifications
            Employee_Review_Data Employee_Review
            Photo_Data Photo
            Worker_Document_Data Worker_Documents
            Transaction_Log_Entry_Data Transaction_Log_Data
            Transaction_Log_Corrected_And_Rescinded_Data Transaction_Log_Data
            Succession_Profile_Data Succession_Profile
            Talent_Assessment_Data Talent_Assessment
            Worker_Goal_Data Goals
            Development_Item_Data Development_Items
            Skill_Data Skills
            Employee_Contracts_Data Employee_Contract_Data Contracts_for_Terminated_Workers
            Extended_Employee_Contracts_Data Extended_Employee_Contract_Details Contracts_for_Terminated_Workers
            Feedback_Received_Data Feedback_Received
            User_Account_Data User_Account
            Career_Data Career
            Account_Provisioning_Data Account_Provisioning
            Background_Check_Data Background_Check_Data
            Contingent_Worker_Tax_Authority_Form_Type_Data Contingent_Worker_Tax_Authority_Form_Information
            """);

    /** Parts of a job that are so large that they come only when a path names them. */
    private static final Map<String, List<String>> DETAILS = table("""
            Position_Organizations_Data Organizations
            Position_Management_Chains_Data Management_Chain_Data
            """);

    private WorkerSections() {}

    private static Map<String, List<String>> table(String lines) {
        return lines.lines()
                .map(line -> List.of(line.split(" ")))
                .collect(Collectors.toUnmodifiableMap(
                        words -> words.get(0),
                        words -> words.stream().skip(1).map("Include_"::concat).toList()));
    }

    /** @param derived gives the flags that may bring a part which is not known here, as in a newer version */
    static Set<String> flags(List<String> paths, Function<String, List<String>> derived) {
        Set<String> flags = new HashSet<>();
        boolean needsData = false;
        for (String path : paths) {
            List<String> steps = List.of(path.split("/"));
            if (!steps.get(0).equals(DATA)) {
                continue;
            }
            needsData = true;
            if (steps.size() == 1) {
                flags.addAll(USUAL);
            } else if (SECTIONS.containsKey(steps.get(1))) {
                SECTIONS.forEach((section, its) -> {
                    String whole = DATA + "/" + section;
                    if (ResponseGroup.isBelow(path, whole) || ResponseGroup.isBelow(whole, path)) {
                        flags.addAll(its);
                    }
                });
                steps.forEach(step -> flags.addAll(DETAILS.getOrDefault(step, List.of())));
            } else if (!WITH_ANY.contains(steps.get(1))) {
                flags.addAll(derived.apply(path));
            }
        }
        return needsData && flags.isEmpty() ? Set.of(PERSONAL) : flags;
    }
}
