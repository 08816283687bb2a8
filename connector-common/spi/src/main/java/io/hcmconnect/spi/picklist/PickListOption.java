package io.hcmconnect.spi.picklist;

import java.util.Map;
import java.util.Optional;

/**
 * One entry of a pick list.
 *
 * @param code absent for some legacy options
 * @param labels by locale, such as {@code en_US}; under the empty string, the label for any other locale
 * @param active an inactive option is read, but not written
 * @param parentOptionId in a cascading list, the option of the parent list that offers this one
 */
public record PickListOption(
        String listId,
        String optionId,
        Optional<String> code,
        Map<String, String> labels,
        boolean active,
        Optional<String> parentOptionId) {
    public PickListOption {
        labels = Map.copyOf(labels);
    }

    public Optional<String> label(String locale) {
        return Optional.ofNullable(labels.getOrDefault(locale, labels.get("")));
    }

    /** How a field of this form holds the option; nothing if it has no code, or no label. */
    public Optional<String> spelling(PickListForm form, String locale) {
        Optional<String> value = switch (form) {
            case ID -> Optional.of(optionId);
            case CODE -> code;
            case LABEL -> label(locale);
        };
        return value.filter(text -> !text.isBlank());
    }
}
