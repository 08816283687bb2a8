package io.hcmconnect.spi.write;

import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickListForm;
import java.util.Map;
import java.util.Optional;

/**
 * What to do with rows.
 *
 * @param options values for {@link WriteOperation#options}
 * @param pickLists the form that pick-list values have in the rows; absent if it is the service's own
 * @param shape that of the rows to come, if the host knows it, from which a connector can create a missing object
 * @param inOrder whether the user has sorted the rows, so that a connector should not send single rows side by side
 */
public record WriteRequest(
        String object,
        Action action,
        Map<String, String> options,
        Optional<PickListForm> pickLists,
        Optional<Structure> shape,
        boolean inOrder) {
    public enum Action {
        CREATE,
        UPDATE,
        UPSERT,
        DELETE
    }

    public WriteRequest {
        options = Map.copyOf(options);
    }

    public WriteRequest(String object, Action action, Map<String, String> options, Optional<PickListForm> pickLists) {
        this(object, action, options, pickLists, Optional.empty(), false);
    }

    public WriteRequest withShape(Structure rows) {
        return new WriteRequest(object, action, options, pickLists, Optional.of(rows), inOrder);
    }

    public WriteRequest withInOrder(boolean sorted) {
        return new WriteRequest(object, action, options, pickLists, shape, sorted);
    }

    /** Rows name pick-list options by external code. */
    public static WriteRequest of(String object, Action action) {
        return new WriteRequest(object, action, Map.of(), Optional.of(PickListForm.CODE));
    }
}
