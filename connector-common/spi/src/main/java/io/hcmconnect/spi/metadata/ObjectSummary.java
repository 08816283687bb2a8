package io.hcmconnect.spi.metadata;

import java.util.Set;

/**
 * A line in the list of objects.
 *
 * @param name as {@link Browser#describe} takes it
 * @param category the API or service that it belongs to
 * @param label empty if the service gives none
 * @param uses what it may serve for, so that a host need not offer it for anything else. {@link Browser#describe} has
 *     the last word.
 */
public record ObjectSummary(String name, String category, String label, Set<ObjectType.Use> uses) {
    public ObjectSummary {
        uses = Set.copyOf(uses);
    }

    /** For a list that does not show what its objects serve for. */
    public ObjectSummary(String name, String category, String label) {
        this(name, category, label, Set.of(ObjectType.Use.values()));
    }
}
