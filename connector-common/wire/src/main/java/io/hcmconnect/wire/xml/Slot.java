package io.hcmconnect.wire.xml;

import com.fasterxml.jackson.core.io.SerializedString;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.metadata.Type;
import org.jspecify.annotations.Nullable;

/** One name within a {@link Shape}, with all that writing it needs worked out beforehand. */
final class Slot {
    final String name;
    final int hash;
    final SerializedString jsonName;
    /** Whether the schema has it. */
    final boolean known;

    final boolean structured;
    final boolean repeated;
    final Scalar scalar;
    final Shape shape;

    Slot(String name, @Nullable Type type, boolean repeated, Shape shape) {
        this.name = name;
        this.repeated = repeated;
        this.shape = shape;
        hash = name.hashCode();
        jsonName = new SerializedString(name);
        known = type != null;
        structured = type instanceof Structure;
        scalar = type instanceof Scalar single ? single : Scalar.TEXT;
    }
}
