package io.hcmconnect.successfactors.odata.metadata;

import io.hcmconnect.spi.metadata.Field;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A value that an entity holds.
 *
 * @param label empty if there is none
 */
public record Property(
        String name,
        EdmType type,
        String label,
        Set<Field.Trait> traits,
        boolean filterable,
        Optional<String> pickList,
        OptionalInt maxLength) {}
