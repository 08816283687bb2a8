package io.hcmconnect.tenants.successfactors.picklist;

import java.util.List;

/**
 * A list and its options, inactive ones included.
 *
 * @param legacy whether {@code Picklist} shows it
 * @param mdf whether {@code PickListV2} shows it
 */
public record PickList(String id, boolean legacy, boolean mdf, List<Option> options) {
    /** The first option with this external code, which must exist. */
    public Option byCode(String code) {
        for (Option option : options) {
            if (code.equals(option.code())) {
                return option;
            }
        }
        throw new IllegalArgumentException("The pick list " + id + " has no code " + code);
    }
}
