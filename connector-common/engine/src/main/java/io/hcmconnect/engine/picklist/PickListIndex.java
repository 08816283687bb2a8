package io.hcmconnect.engine.picklist;

import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickListOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One list, indexed by each form. */
final class PickListIndex {
    private final String id;
    private final String locale;
    private final List<PickListOption> options;
    private final Map<PickListForm, Map<String, List<PickListOption>>> byForm = new EnumMap<>(PickListForm.class);
    private final Map<String, List<PickListOption>> byLabelOfAnyLocale = new HashMap<>();

    PickListIndex(String id, String locale, List<PickListOption> options) {
        this.id = id;
        this.locale = locale;
        this.options = List.copyOf(options);
        for (PickListForm form : PickListForm.values()) {
            Map<String, List<PickListOption>> index = new HashMap<>();
            options.forEach(option -> spelling(option, form).ifPresent(value -> add(index, value, option)));
            byForm.put(form, index);
        }
        options.forEach(option -> option.labels().values().forEach(label -> add(byLabelOfAnyLocale, label, option)));
    }

    private static void add(Map<String, List<PickListOption>> index, String value, PickListOption option) {
        index.computeIfAbsent(value, absent -> new ArrayList<>()).add(option);
    }

    List<PickListOption> options() {
        return options;
    }

    /** The options that a value may mean. A report's labels are in the API user's language, which may be another. */
    List<PickListOption> find(String value, PickListForm form) {
        List<PickListOption> found = index(form).getOrDefault(value, List.of());
        return found.isEmpty() && form == PickListForm.LABEL ? byLabelOfAnyLocale.getOrDefault(value, found) : found;
    }

    /**
     * @param writing refuses inactive options
     * @param parents the option IDs that the record's other fields hold; they settle a choice in a cascading list
     */
    String translate(String value, PickListForm from, PickListForm to, boolean writing, Supplier<Set<String>> parents) {
        List<PickListOption> found = find(value, from);
        if (found.isEmpty()) {
            throw refusal(
                    from,
                    value,
                    "is not in",
                    Spelling.suggestion(value, index(from).keySet()));
        }
        if (writing) {
            found = found.stream().filter(PickListOption::active).toList();
            if (found.isEmpty()) {
                throw refusal(from, value, "is inactive in", " An inactive option cannot be written.");
            }
        }
        if (found.size() > 1 && !agree(found, to)) {
            Set<String> chosen = parents.get();
            List<PickListOption> offered = found.stream()
                    .filter(option ->
                            option.parentOptionId().filter(chosen::contains).isPresent())
                    .toList();
            if (!agree(offered, to)) {
                List<String> ids =
                        found.stream().map(PickListOption::optionId).distinct().toList();
                throw refusal(from, value, "is ambiguous in", " It fits the option IDs " + Spelling.list(ids) + ".");
            }
            found = offered;
        }
        return spelling(found.get(0), to).orElseThrow(() -> refusal(from, value, "has no " + noun(to) + " in", ""));
    }

    /**
     * The one of some forms in which a value is known, or else the first.
     *
     * @throws ConnectorException of kind {@code RECORD} if the forms make different options of it
     */
    PickListForm formOf(String value, List<PickListForm> forms) {
        List<PickListForm> known =
                forms.stream().filter(form -> !find(value, form).isEmpty()).toList();
        if (known.stream().map(form -> find(value, form)).distinct().count() > 1) {
            throw new ConnectorException(
                    ConnectorException.Kind.RECORD,
                    "'%s' is one option's ID and another's code in the pick list %s, and the service does not say which this field holds. Read it raw."
                            .formatted(value, id));
        }
        return (known.isEmpty() ? forms : known).get(0);
    }

    /** False for an empty list, which may only mean that the account cannot see its options. */
    boolean lacks(String value, List<PickListForm> forms) {
        return !options.isEmpty()
                && forms.stream().allMatch(form -> find(value, form).isEmpty());
    }

    /** Names the spelling that was meant, if the value is one of another form. */
    String whyLacking(String value, PickListForm form) {
        String advice = Stream.of(PickListForm.values())
                .flatMap(other -> onlySpelling(value, other, form)
                        .map(meant -> " It is the %s of '%s'. Write that, or set picklists to %s."
                                .formatted(noun(other), meant, other.name().toLowerCase(Locale.ROOT)))
                        .stream())
                .findFirst()
                .orElseGet(() -> Spelling.suggestion(value, index(form).keySet()));
        return String.valueOf(refusal(form, value, "is not in", advice).getMessage());
    }

    Optional<String> onlySpelling(String value, PickListForm from, PickListForm to) {
        List<PickListOption> found = find(value, from);
        return agree(found, to) ? spelling(found.get(0), to) : Optional.empty();
    }

    private boolean agree(List<PickListOption> candidates, PickListForm form) {
        return candidates.stream()
                        .map(option -> spelling(option, form))
                        .distinct()
                        .count()
                == 1;
    }

    private Map<String, List<PickListOption>> index(PickListForm form) {
        return Objects.requireNonNull(byForm.get(form));
    }

    private Optional<String> spelling(PickListOption option, PickListForm form) {
        return option.spelling(form, locale);
    }

    private String noun(PickListForm form) {
        return switch (form) {
            case ID -> "option ID";
            case CODE -> "external code";
            case LABEL -> locale + " label";
        };
    }

    private ConnectorException refusal(PickListForm form, String value, String fault, String more) {
        return new ConnectorException(
                ConnectorException.Kind.RECORD,
                "The %s '%s' %s the pick list %s.%s".formatted(noun(form), value, fault, id, more));
    }
}
