package io.hcmconnect.successfactors.ids;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.EmployeeIdTranslator;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.QueryOperation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Translates between user IDs and person IDs, through the employments that link them. */
public final class IdTranslator implements EmployeeIdTranslator {
    private final IdDirectory directory;
    private final Function<String, ObjectType> types;

    public IdTranslator(QueryOperation queries, Function<String, ObjectType> types) {
        this.directory = new IdDirectory(queries);
        this.types = types;
    }

    @Override
    public List<String> kinds() {
        return Stream.of(IdKind.values()).map(IdKind::property).toList();
    }

    @Override
    public List<String> translate(String name, String id, String object) {
        IdKind wanted = types.apply(object)
                .employeeId()
                .flatMap(field -> IdKind.of(object, field.filterField()))
                .orElseThrow(() -> ConnectorException.invalid(
                        object + " has no employee ID, so its records cannot be chosen by employee."));
        Optional<IdKind> given = IdKind.ofEventKey(name).or(() -> kindInUse(name, id, object));
        return given.map(kind ->
                        kind == wanted ? List.of(id) : List.copyOf(directory.translate(kind, id, wanted, object)))
                .orElse(List.of());
    }

    /** For a name that tells nothing, the kind under which the tenant has the ID, if that leaves no doubt who it is. */
    private Optional<IdKind> kindInUse(String name, String id, String object) {
        Set<String> people = directory.translate(IdKind.USER, id, IdKind.PERSON, object);
        if (people.contains(id)) {
            return Optional.of(IdKind.USER);
        }
        boolean isPerson =
                !directory.translate(IdKind.PERSON, id, IdKind.USER, object).isEmpty();
        if (isPerson && !people.isEmpty()) {
            throw ConnectorException.invalid(
                    ("The %s '%s' is one employee's userId and another's personIdExternal, and its"
                                    + " name does not tell which is meant. Use a key that has one of those names.")
                            .formatted(name, id));
        }
        return isPerson ? Optional.of(IdKind.PERSON) : Optional.of(IdKind.USER).filter(kind -> !people.isEmpty());
    }
}
