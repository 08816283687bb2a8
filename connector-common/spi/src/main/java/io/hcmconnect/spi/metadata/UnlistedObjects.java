package io.hcmconnect.spi.metadata;

import java.util.Map;
import java.util.Set;

/**
 * A kind of object that no list has, so that its user must name it: a report, or a table that a write is to create.
 *
 * @param noun what one is called, such as {@code report}
 * @param prefix what stands before the user's words in the object's name; may be empty
 * @param hint how to name one, in a sentence
 * @param options what a query or a write of one starts with
 */
public record UnlistedObjects(
        String noun, String prefix, String hint, Set<ObjectType.Use> uses, Map<String, String> options) {
    public UnlistedObjects {
        uses = Set.copyOf(uses);
        options = Map.copyOf(options);
    }
}
