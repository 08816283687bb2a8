package io.hcmconnect.tenants.successfactors.sfapi.entity;

import io.hcmconnect.tenants.successfactors.sfapi.sfql.Statement;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Fault.Code;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Node;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Parameters;
import java.util.List;

/** Something that SFAPI lists, describes and selects from. */
public interface Entity {
    String name();

    List<Field> fields();

    /** Checks the statement, and opens its result after the first {@code skip} rows. */
    Result query(Statement statement, Parameters parameters, int skip);

    default List<String> features() {
        return List.of("query", "queryMore");
    }

    /** The children of {@code entityInfo} in describeEx. */
    default List<Node> info() {
        return List.of();
    }

    /** The field of that name in any letter case; a fault if there is none. */
    default Field field(String name) {
        for (Field field : fields()) {
            if (field.name().equalsIgnoreCase(name)) {
                return field;
            }
        }
        throw Code.INVALID_FIELD_NAME.fault("Field '" + name + "' is not defined in entity " + name() + "!");
    }

    /** What is left of a query's result. */
    interface Result {
        Page next(int maxRows);
    }

    record Page(List<Node> objects, boolean hasMore) {}
}
