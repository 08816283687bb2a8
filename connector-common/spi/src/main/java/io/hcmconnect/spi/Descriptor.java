package io.hcmconnect.spi;

import io.hcmconnect.spi.query.Operator;
import java.util.List;
import java.util.Set;

/**
 * What a host can know about a connector without a connection.
 *
 * @param id the value of {@code connector} in a connection file
 * @param operators every operator that some field may allow
 */
public record Descriptor(
        String id, String name, List<Setting> settings, Set<Capability> capabilities, Set<Operator> operators) {
    /** Each stands for the like-named method of {@link Connection}. */
    public enum Capability {
        QUERIES,
        CHANGES,
        WRITES,
        EXECUTIONS,
        PICK_LISTS,
        EVENTS,
        CHECK
    }

    public Descriptor {
        settings = List.copyOf(settings);
        capabilities = Set.copyOf(capabilities);
        operators = Set.copyOf(operators);
    }
}
