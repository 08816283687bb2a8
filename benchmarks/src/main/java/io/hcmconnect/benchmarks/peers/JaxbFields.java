package io.hcmconnect.benchmarks.peers;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.workday.bsvc.PositionDetailDataType;
import com.workday.bsvc.WorkerDataType;
import com.workday.bsvc.WorkerJobDataType;
import com.workday.bsvc.WorkerStatusDetailDataType;
import com.workday.bsvc.WorkerType;
import jakarta.xml.bind.JAXBException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The generated classes, and of those only six fields into Jackson. */
public final class JaxbFields implements Decoder {
    /** The same fields as a select list. */
    public static final List<String> SELECT = List.of(
            "employeeId",
            "Worker_Data/User_ID as userId",
            "jobTitle",
            "Worker_Data/Employment_Data/Worker_Job_Data[Primary_Job=true]/Position_Data/Position_ID as positionId",
            "hireDate",
            "active");

    private final JaxbDecoder decoder = new JaxbDecoder();
    private final JsonLines json =
            new JsonLines(new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL));

    record Row(
            String employeeId,
            String userId,
            @Nullable String jobTitle,
            @Nullable String positionId,
            String hireDate,
            Boolean active) {}

    public JaxbFields() throws JAXBException {}

    @Override
    public void decode(InputStream page, OutputStream lines) throws Exception {
        json.write(
                decoder.read(page).getResponseData().getWorker().stream()
                        .map(JaxbFields::row)
                        .toList(),
                lines);
    }

    private static Row row(WorkerType worker) {
        WorkerDataType data = worker.getWorkerData();
        WorkerStatusDetailDataType status = data.getEmploymentData().getWorkerStatusData();
        Optional<PositionDetailDataType> position = data.getEmploymentData().getWorkerJobData().stream()
                .filter(job -> Boolean.TRUE.equals(job.isPrimaryJob()))
                .map(WorkerJobDataType::getPositionData)
                .findFirst();
        return new Row(
                data.getWorkerID(),
                data.getUserID(),
                position.map(PositionDetailDataType::getBusinessTitle).orElse(null),
                position.map(PositionDetailDataType::getPositionID).orElse(null),
                status.getHireDate().toString(),
                status.isActive());
    }
}
