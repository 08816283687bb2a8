package io.hcmconnect.successfactors.employee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.employee.EmployeeStatus;
import io.hcmconnect.engine.employee.changes.EmployeeHistory;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.successfactors.odata.query.EffectiveDateRange;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds an employee's former values, by comparing two {@link StoredPerson}s. For one thread. */
final class StoredValues {
    private static final String MANAGER_ID = EmployeeField.MANAGER_ID.fieldName();
    private static final String MANAGER_NAME = EmployeeField.MANAGER_NAME.fieldName();
    private static final Map<String, String> MANAGER_ENTITIES =
            Map.of("managerEmploymentNav", "EmpEmployment", "managerUserNav", "User");
    private static final String CODE = "externalCode";
    private static final FieldPath PAY_COMPONENTS = FieldPath.plain("employmentNav/compInfoNav/empPayCompRecurringNav");

    private final QueryOperation queries;
    private final PersonPaths paths;
    private final Set<String> overridden;

    /** With a code in place of each name, since CompoundEmployee has only the codes. */
    private final Map<String, FieldSource> sources = new HashMap<>();

    private final Map<Query, Optional<JsonNode>> lookedUp = new HashMap<>();

    StoredValues(QueryOperation queries, PersonPaths paths, Map<String, FieldSource> wanted, Set<String> overridden) {
        this.queries = queries;
        this.paths = paths;
        this.overridden = overridden;
        wanted.forEach((name, source) -> sources.put(
                name,
                codeBehind(name)
                        .map(code -> FieldSource.at(DefaultSources.JOB + code))
                        .orElse(source)));
        // What OData may not read is null now, and so it was before.
        sources.keySet()
                .removeIf(name -> paths.obstacle(
                                Objects.requireNonNull(wanted.get(name)).mainPath())
                        .isPresent());
    }

    private Optional<String> codeBehind(String name) {
        return Foundation.namedBy(name)
                .map(Foundation::property)
                .or(() -> Optional.of("managerId").filter(any -> name.equals(MANAGER_ID) || name.equals(MANAGER_NAME)))
                .filter(any -> !overridden.contains(name));
    }

    EmployeeHistory.FormerValues between(Map<String, StoredPerson> before, Map<String, StoredPerson> after) {
        lookedUp.clear();
        return (id, day, current) -> {
            Map<String, JsonNode> former = on(before.getOrDefault(id, StoredPerson.NOBODY), day);
            Map<String, JsonNode> stored =
                    current.isEmpty() ? Map.of() : on(after.getOrDefault(id, StoredPerson.NOBODY), day);
            Map<String, JsonNode> replaced = new HashMap<>();
            former.forEach((name, old) -> {
                // CompoundEmployee may spell a connection's own field otherwise, as with a pick list's code for its ID.
                boolean comparable = !overridden.contains(name)
                        || current.filter(row -> isAlike(row.path(name), stored.get(name)))
                                .isPresent();
                if (comparable && !old.equals(stored.get(name))) {
                    replaced.put(
                            name, codeBehind(name).isPresent() && !old.isNull() ? named(name, old.asText(), day) : old);
                }
            });
            return replaced;
        };
    }

    private static boolean isAlike(JsonNode one, @Nullable JsonNode other) {
        return other != null
                && ((one.isNumber() && other.isNumber())
                        ? one.decimalValue().compareTo(other.decimalValue()) == 0
                        : one.asText().equals(other.asText()));
    }

    /** By field name. Empty before the first day. */
    Map<String, JsonNode> on(StoredPerson stored, LocalDate day) {
        ObjectNode person = stored.on(day);
        List<JsonNode> components = PAY_COMPONENTS.values(person);
        if (components.size() > 1) {
            components.forEach(
                    component -> kindOf(component.path("payComponent").asText(), day)
                            .ifPresent(kind -> ((ObjectNode) component).set("payComponentNav", kind)));
        }
        FollowUps followUps = stored.followUps(new FollowUps.Reader(queries, paths, day).secondary(List.of(person)));
        Map<String, JsonNode> values = new HashMap<>();
        new Employments(sources, day, false, followUps)
                .of(person)
                .flatMap(known -> known.begunBy(day))
                .map(known -> known.employmentOn(day))
                .ifPresent(employment -> {
                    sources.keySet().forEach(name -> values.put(name, NullNode.getInstance()));
                    values.putAll(employment.values());
                    Optional<EmployeeStatus> status = employment.statusOn(day);
                    status.ifPresent(known -> {
                        values.put(EmployeeField.STATUS.fieldName(), TextNode.valueOf(known.text()));
                        values.put(EmployeeField.ACTIVE.fieldName(), BooleanNode.valueOf(known.isEmployed()));
                    });
                    String left = EmployeeField.TERMINATION_DATE.fieldName();
                    if (!overridden.contains(left) && !status.equals(Optional.of(EmployeeStatus.TERMINATED))) {
                        values.put(left, NullNode.getInstance());
                    }
                });
        return values;
    }

    private Optional<JsonNode> kindOf(String payComponent, LocalDate day) {
        List<String> select = Stream.of("isEarning", "target", "payComponentType")
                .filter(property -> paths.has(PAY_COMPONENTS.names() + "/payComponentNav/" + property))
                .toList();
        return lookUp("FOPayComponent", CODE, payComponent, select, day);
    }

    /** The value of a field that a code or a manager's user ID stands for. */
    private JsonNode named(String name, String code, LocalDate day) {
        Optional<Foundation> foundation = Foundation.namedBy(name);
        Optional<JsonNode> value;
        if (foundation.isPresent()) {
            value = lookUp(foundation.get().entity(), CODE, code, List.of("name"), day)
                    .map(row -> row.get("name"));
        } else {
            FieldSource source =
                    DefaultSources.of(EmployeeField.named(name).orElseThrow()).orElseThrow();
            ObjectNode person = JsonTrees.object();
            ObjectNode job = person.putObject("employmentNav").putObject("jobInfoNav");
            MANAGER_ENTITIES.forEach((navigation, entity) -> {
                String start = DefaultSources.JOB + navigation + "/";
                List<String> select = source.paths().stream()
                        .map(FieldPath::names)
                        .filter(path -> path.startsWith(start) && paths.has(path))
                        .map(path -> path.substring(start.length()))
                        .toList();
                lookUp(entity, "userId", code, select, day).ifPresent(row -> job.set(navigation, row));
            });
            value = source.value().apply(person).filter(found -> !found.asText().isEmpty());
        }
        return value.orElse(NullNode.getInstance());
    }

    private Optional<JsonNode> lookUp(String entity, String key, String value, List<String> select, LocalDate day) {
        if (select.isEmpty()) {
            return Optional.empty();
        }
        Query query = Query.of(entity)
                .withSelect(select)
                .withFilter(Filter.field(key).eq(value))
                .withOption(EffectiveDateRange.AS_OF.name(), day.toString());
        return lookedUp.computeIfAbsent(
                query,
                absent -> new FollowUps.Reader(queries, paths, day)
                        .rows(entity, query)
                        .flatMap(rows -> rows.stream().findFirst()));
    }
}
