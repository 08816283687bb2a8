package io.hcmconnect.spi.metadata;

import io.hcmconnect.spi.ConnectorException;
import java.util.List;

/** Lists and describes a tenant's objects. It reads metadata, never records. */
public interface Browser {
    List<ObjectSummary> objects();

    /** The kinds of object that can be named although they are not listed, such as reports. It sends no request. */
    default List<UnlistedObjects> unlisted() {
        return List.of();
    }

    /** @throws ConnectorException of kind {@code INVALID}, with the nearest known name, if there is no such object */
    ObjectType describe(String object);
}
