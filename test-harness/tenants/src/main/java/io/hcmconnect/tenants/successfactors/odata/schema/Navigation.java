package io.hcmconnect.tenants.successfactors.odata.schema;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A link to the rows of {@code target} whose property {@code to} equals this row's property {@code from}. */
public record Navigation(
        String name,
        String target,
        String multiplicity,
        Set<Flag> flags,
        String from,
        String to,
        @Nullable String pickList) {

    public boolean toMany() {
        return multiplicity.equals("*");
    }
}
