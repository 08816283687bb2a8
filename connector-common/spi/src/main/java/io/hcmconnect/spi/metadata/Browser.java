package io.hcmconnect.spi.metadata;

import io.hcmconnect.spi.ConnectorException;
import java.util.List;

/** Lists and describes a tenant's objects. It reads metadata, never records. */
public interface Browser {
    List<ObjectSummary> objects();

    /** What can be named besides. It sends no request. */
    default List<UnlistedObjects> unlisted() {
        return List.of();
    }

    /** @throws ConnectorException of kind {@code INVALID}, with the nearest known name, if there is no such object */
    ObjectType describe(String object);
}
