package io.hcmconnect.spi.write;

import io.hcmconnect.spi.picklist.PickListForm;
import java.util.Map;
import java.util.Optional;

/**
 * What to do with rows.
 *
 * @param options values for {@link WriteOperation#options}
 * @param pickLists the form that pick-list values have in the rows; absent if it is the service's own
 */
public record WriteRequest(
        String object, Action action, Map<String, String> options, Optional<PickListForm> pickLists) {
    public enum Action {
        CREATE,
        UPDATE,
        UPSERT,
        DELETE
    }

    public WriteRequest {
        options = Map.copyOf(options);
    }

    /** Rows name pick-list options by external code. */
    public static WriteRequest of(String object, Action action) {
        return new WriteRequest(object, action, Map.of(), Optional.of(PickListForm.CODE));
    }
}
