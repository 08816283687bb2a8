package io.hcmconnect.workday.employee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.employee.EmployeeOverrides;
import io.hcmconnect.engine.employee.Employment;
import io.hcmconnect.engine.employee.EmploymentRequest;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.PathReader;
import io.hcmconnect.spi.result.Document;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns workers into employments, with the values that one request needs. */
final class WorkerValues {

    /** What a descriptor adds to a name: {@code Ada Lovelace [C] (On Leave) (21001)}. */
    private static final Pattern MARKS =
            Pattern.compile("( \\[C]| \\((On Leave|Terminated|Retired|Contract Ended|Inherited|\\w*\\d\\w*)\\))+$");

    private static final FieldPath WID = FieldPath.plain("Worker_Reference/WID");
    private static final FieldPath CONTINGENT_ID = FieldPath.plain("Worker_Reference/Contingent_Worker_ID");

    private final List<EmployeeField> standard;
    private final Map<String, FieldPath> overrides;
    private final Function<String, Optional<String>> zoneOfLocation;
    private final List<String> needs;
    private final PathReader reader;

    WorkerValues(EmploymentRequest request, Function<String, Optional<String>> zoneOfLocation) {
        this.standard = standardFields(request);
        this.overrides = request.overrides();
        this.zoneOfLocation = zoneOfLocation;
        List<FieldPath> paths = new ArrayList<>(overrides.values());
        paths.addAll(List.of(WID, CONTINGENT_ID));
        Stream.concat(
                        standard.stream(),
                        Stream.of(EmployeeField.EMPLOYEE_ID, EmployeeField.STATUS, EmployeeField.MANAGER_ID))
                .forEach(field -> paths.addAll(WorkerPaths.of(field)));
        needs = paths.stream().flatMap(path -> path.needs().stream()).toList();
        reader = PathReader.of(paths);
    }

    /** All that is looked at in a worker, as paths of plain names. */
    List<String> needs() {
        return needs;
    }

    /** Those of the request's fields that come from their usual paths. */
    static List<EmployeeField> standardFields(EmploymentRequest request) {
        return request.fields().stream()
                .filter(name -> !request.overrides().containsKey(name))
                .map(name -> EmployeeField.named(name).orElseThrow())
                .toList();
    }

    JsonNode parse(Document worker) {
        return reader.read(worker.json());
    }

    static Optional<String> employeeId(JsonNode worker) {
        return first(EmployeeField.EMPLOYEE_ID, worker).map(JsonNode::asText);
    }

    /** Absent for a hire that was rescinded: that worker was never employed. */
    Optional<Employment> employment(JsonNode worker, String employeeId, LocalDate day) {
        WorkerStatus status = WorkerStatus.of(worker);
        if (status.isRescinded()) {
            return Optional.empty();
        }
        Map<String, JsonNode> values = new HashMap<>();
        for (EmployeeField field : standard) {
            first(field, worker)
                    .flatMap(found -> converted(field, found, worker, employeeId))
                    .ifPresent(value -> values.put(field.fieldName(), value));
        }
        overrides.forEach((name, path) -> values.put(name, bare(EmployeeOverrides.valueAt(path, worker))));
        Employment.Standing standing = status.standingOn(day);
        return Optional.of(new Employment(
                WID.text(worker).orElse(employeeId),
                isContingent(worker) ? Employment.Kind.CONTRACT : Employment.Kind.PRIMARY,
                status.hireDate(),
                standing == Employment.Standing.ENDED ? status.lastDay() : Optional.empty(),
                standing,
                values));
    }

    private Optional<JsonNode> converted(EmployeeField field, JsonNode found, JsonNode worker, String employeeId) {
        return switch (field) {
            case WORKER_TYPE -> text(isContingent(worker) ? EmployeeField.CONTINGENT : EmployeeField.EMPLOYEE);
            case FTE ->
                Optional.of(
                        found.isNumber()
                                ? DecimalNode.valueOf(found.decimalValue().movePointLeft(2))
                                : found);
            case TIME_ZONE -> zoneOfLocation.apply(found.asText()).map(TextNode::valueOf);
            case MANAGER_ID -> managesSelf(worker, employeeId) ? Optional.empty() : Optional.of(found);
            case MANAGER_NAME ->
                managesSelf(worker, employeeId)
                        ? Optional.empty()
                        : text(MARKS.matcher(found.asText()).replaceFirst(""));
            // A schema that is older than the reply leaves a date as it was sent, with its offset.
            case BIRTH_DATE -> text(found.asText().replaceFirst("(?<=^.{10})(Z|[+-]\\d\\d:\\d\\d)$", ""));
            default -> Optional.of(found);
        };
    }

    /** The head of the company can be a member of the organization that he or she manages. */
    private static boolean managesSelf(JsonNode worker, String employeeId) {
        return first(EmployeeField.MANAGER_ID, worker)
                .filter(id -> id.asText().equals(employeeId))
                .isPresent();
    }

    private static boolean isContingent(JsonNode worker) {
        return CONTINGENT_ID.text(worker).isPresent();
    }

    /** An ID that names its parent comes as an object, although the schema calls it text. */
    private static JsonNode bare(JsonNode value) {
        return value.has("value") ? value.get("value") : value;
    }

    private static Optional<JsonNode> text(String text) {
        return Optional.of(TextNode.valueOf(text));
    }

    private static Optional<JsonNode> first(EmployeeField field, JsonNode worker) {
        for (FieldPath path : WorkerPaths.of(field)) {
            for (JsonNode value : path.values(worker)) {
                if (!value.isNull() && !"".equals(value.textValue())) {
                    return Optional.of(bare(value));
                }
            }
        }
        return Optional.empty();
    }
}
