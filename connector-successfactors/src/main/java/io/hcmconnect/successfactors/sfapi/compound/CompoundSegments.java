package io.hcmconnect.successfactors.sfapi.compound;

import io.hcmconnect.engine.read.Read;
import io.hcmconnect.successfactors.sfapi.metadata.EntityField;
import io.hcmconnect.successfactors.sfapi.metadata.SfapiEntity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The segments that a tenant offers, and which of them a read needs. */
final class CompoundSegments {
    static final String PERSON = "person";

    /** Read when nothing is selected. Pay, bank and identity documents come only when asked for. */
    private static final List<String> DEFAULTS = List.of(
            "personal_information",
            "address_information",
            "email_information",
            "phone_information",
            "employment_information",
            "job_information");

    /** Elements that arrive with a segment of another name. */
    private static final Map<String, String> CARRIERS = Map.of(
            "PaymentInformationV3", "payment_information",
            "job_event_information", "job_information",
            "compensation_event_information", "compensation_information",
            "SecondaryAssignmentPeriod", "SecondaryAssignments");

    /** Each segment, with those that it is nested in. */
    private final Map<String, Set<String>> offered = new LinkedHashMap<>();

    private final Map<String, List<String>> businessKeys = new HashMap<>();

    CompoundSegments(SfapiEntity entity) {
        for (EntityField key : entity.fieldsThat(EntityField.BUSINESS_KEY)) {
            List<String> path = List.of(key.name().split("/"));
            if (path.size() > 1) {
                businessKeys
                        .computeIfAbsent(path.get(path.size() - 2), segment -> new ArrayList<>())
                        .add(path.get(path.size() - 1));
            }
        }
        entity.fieldsThat(EntityField.SELECTABLE).forEach(field -> offered.put(field.name(), new HashSet<>()));
        entity.fields().stream()
                .map(EntityField::name)
                .filter(name -> name.startsWith("/"))
                .map(name -> name.substring(0, name.lastIndexOf('/')))
                .distinct()
                .map(this::along)
                .filter(chain -> !chain.isEmpty())
                .forEach(chain ->
                        offered.merge(chain.get(chain.size() - 1), new HashSet<>(chain), CompoundSegments::shallower));
    }

    Set<String> names() {
        return Collections.unmodifiableSet(offered.keySet());
    }

    List<String> businessKeys(String segment) {
        return Collections.unmodifiableList(businessKeys.getOrDefault(segment, List.of()));
    }

    /** The segments that are read when nothing is selected. */
    List<String> usual() {
        return offered.keySet().stream()
                .filter(name -> name.equals(PERSON) || DEFAULTS.contains(name))
                .toList();
    }

    /** The select list, in the order of describeEx: what was named, what the paths lead through, and their parents. */
    List<String> neededBy(Read read) {
        Set<String> needed = new HashSet<>(read.sections());
        needed.add(PERSON);
        read.fields().forEach(path -> needed.addAll(along(path)));
        if (read.defaultFields()) {
            needed.addAll(DEFAULTS);
        }
        List.copyOf(needed).forEach(segment -> needed.addAll(offered.getOrDefault(segment, Set.of())));
        return offered.keySet().stream().filter(needed::contains).toList();
    }

    /** The segments that a read does not need, and the elements that would have arrived with them. */
    Set<String> elementsLeftOutBy(Read read) {
        List<String> needed = neededBy(read);
        return Stream.concat(offered.keySet().stream(), CARRIERS.keySet().stream())
                .filter(element ->
                        !needed.contains(element) && !needed.contains(CARRIERS.getOrDefault(element, element)))
                .collect(Collectors.toSet());
    }

    private List<String> along(String path) {
        return Stream.of(path.split("/"))
                .map(element -> CARRIERS.getOrDefault(element, element))
                .filter(offered::containsKey)
                .toList();
    }

    /** A segment that shows in two places needs only the parents of the one nearer the top. */
    private static Set<String> shallower(Set<String> known, Set<String> other) {
        return known.isEmpty() || other.size() < known.size() ? other : known;
    }
}
