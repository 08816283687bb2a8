package io.hcmconnect.tenants.successfactors.picklist;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One choice in a pick list.
 *
 * @param id differs from tenant to tenant
 * @param code the legacy one, which may be missing or repeated
 * @param mdfCode unique in a list that {@code PickListV2} shows
 * @param labels by locale; there is always one in {@link #DEFAULT_LOCALE}
 * @param parent the option of another list under which this one is offered
 */
public record Option(
        String listId,
        long id,
        @Nullable String code,
        String mdfCode,
        Map<String, String> labels,
        boolean active,
        @Nullable Option parent) {
    public static final String DEFAULT_LOCALE = "en_US";

    /** The label in that locale, or else in the default one. */
    public String label(String locale) {
        return labels.getOrDefault(locale, labels.getOrDefault(DEFAULT_LOCALE, ""));
    }
}
