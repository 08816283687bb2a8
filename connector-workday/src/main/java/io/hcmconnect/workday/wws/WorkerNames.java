package io.hcmconnect.workday.wws;

import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.metadata.Structure;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** Short names for what everyone wants of a worker. */
final class WorkerNames {
    private static final String NAME = "Worker_Data/Personal_Data/Name_Data/Legal_Name_Data/Name_Detail_Data/";
    private static final String STATUS = "Worker_Data/Employment_Data/Worker_Status_Data/";
    private static final String JOB = "Worker_Data/Employment_Data/Worker_Job_Data[Primary_Job=true]/Position_Data/";

    /**
     * The chain runs from the top down to the worker's own organization. A position names a manager too, but only as a
     * background job last saw it, whatever the as-of date.
     */
    private static final String CHAIN =
            "Worker_Data/Management_Chain_Data/Worker_Supervisory_Management_Chain_Data/Management_Chain_Data[last()]/";

    private WorkerNames() {}

    /** The short names whose fields this version of the schema has. */
    static Map<String, String> of(Structure worker) {
        Map<String, String> names = new LinkedHashMap<>();
        BiConsumer<String, String> offer = (name, path) -> new ValidationErrors()
                .attempt(() -> FieldPath.parse(path).resolve("Worker", worker))
                .ifPresent(fields -> names.putIfAbsent(name, path));
        offer.accept("employeeId", "Worker_Data/Worker_ID");
        offer.accept("legalFirstName", NAME + "First_Name");
        offer.accept("legalLastName", NAME + "Last_Name");
        offer.accept(
                "workEmail",
                "Worker_Data/Personal_Data/Contact_Data/Email_Address_Data[Usage_Data/Type_Data[Primary=true]"
                        + "/Type_Reference/Communication_Usage_Type_ID=WORK]/Email_Address");
        offer.accept("jobTitle", JOB + "Business_Title");
        offer.accept("managerId", CHAIN + "Manager_Reference[last()]/" + WorkerIds.EITHER);
        offer.accept("managerName", CHAIN + "Manager[last()]/Worker_Descriptor");
        offer.accept("managerName", CHAIN + "Manager_Reference[last()]/Descriptor");
        offer.accept("hireDate", STATUS + "Hire_Date");
        offer.accept("active", STATUS + "Active");
        offer.accept("terminationDate", STATUS + "Termination_Date");
        return names;
    }
}
