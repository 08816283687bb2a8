package io.hcmconnect.engine.account;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.query.Plan;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The accounts of one service, for one batch. A {@link ConnectorException} of kind {@code RECORD} rejects
 * the row, and says that nothing of it was written. Any other ends the write.
 */
@SupportedFor(CONNECTORS)
public interface AccountStore extends AutoCloseable {
    /** How many threads may use it at once, each for another account. */
    default int concurrency() {
        return 1;
    }

    /** The accounts, disabled ones too, whose field has this value. If more than two match, it may return only two. */
    List<Account> find(String field, String value);

    /** The employee ID on the account with this {@link Account#id}, if there is such an account and it has one. */
    Optional<String> employeeIdOf(String id);

    /**
     * Why an account cannot have a name, as in "is taken"; nothing if it can.
     *
     * @param account absent for a new one. A name that it has itself is not taken.
     * @param row the other values that it is to have
     */
    Optional<String> objectionToName(String field, String name, Optional<Account> account, ObjectNode row);

    /** Adds the values that a new account gets unasked, such as an address made of its name. */
    default void addDefaults(ObjectNode values) {}

    /** Whether writing a value would change nothing. Neither is empty. */
    default boolean isSame(String field, JsonNode held, JsonNode wanted) {
        return wanted.isArray()
                ? held.valueStream()
                        .collect(Collectors.toSet())
                        .equals(wanted.valueStream().collect(Collectors.toSet()))
                : held.equals(wanted);
    }

    /** The requests that {@link #apply} would send, without any password. */
    List<Plan.Request> plan(AccountEdit edit);

    /** @throws NameTakenException if the service says that a name is in use, which leads to a fresh look */
    void apply(AccountEdit edit);

    @Override
    default void close() {}
}
