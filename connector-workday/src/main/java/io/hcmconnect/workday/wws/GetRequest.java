package io.hcmconnect.workday.wws;

import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.workday.schema.Particle.Element;
import io.hcmconnect.workday.schema.XmlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The parts of a Get operation's request. Their names vary from one operation to the next, and each may be missing.
 *
 * @param filter holds the as-of values and the page
 * @param group holds the flags that choose sections
 * @param others whatever else it takes, as the operations without paging do
 */
record GetRequest(
        XmlType type,
        Optional<Element> references,
        Optional<Element> criteria,
        Optional<Element> filter,
        Optional<Element> group,
        List<Element> others) {
    static final String VERSION = "version";

    static GetRequest of(XmlType type) {
        List<Element> left = new ArrayList<>(type.members().toList());
        left.removeIf(member -> member.name().equals(VERSION));
        Optional<Element> filter = take(
                left, member -> type.of(member).has("Page") && type.of(member).has("Count"));
        Optional<Element> group = take(left, member -> member.name().contains("Response_Group"));
        Optional<Element> references = take(
                left,
                member -> member.name().matches(".*Request_References?")
                        && !type.of(member).isReference());
        Optional<Element> criteria = take(left, member -> member.name().contains("Request_Crit"));
        return new GetRequest(type, references, criteria, filter, group, List.copyOf(left));
    }

    private static Optional<Element> take(List<Element> members, Predicate<Element> wanted) {
        Optional<Element> found = members.stream().filter(wanted).findFirst();
        found.ifPresent(members::remove);
        return found;
    }

    /** Whether a part is there and has this member. */
    boolean offers(Optional<Element> part, String member) {
        return part.filter(element -> type.of(element).has(member)).isPresent();
    }

    /** The criteria without which Workday hides inactive records, so that one that is closed would just disappear. */
    Stream<String> inactiveFlags() {
        return criteria.map(type::of).stream()
                .flatMap(wrapper ->
                        wrapper.members().filter(member -> wrapper.of(member).shape() == Scalar.BOOLEAN))
                .map(Element::name)
                .filter(name -> name.matches("(?i)Include_Inactive.*"));
    }
}
