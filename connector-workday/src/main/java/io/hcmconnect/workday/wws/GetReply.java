package io.hcmconnect.workday.wws;

import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.workday.schema.Particle.Element;
import io.hcmconnect.workday.schema.XmlType;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Where the records are in a Get operation's reply.
 *
 * @param counters the element that counts them; absent if the whole reply is the one record
 * @param data the element that they stand in, or else the name of each
 * @param wrapped whether they stand in it
 * @param key the reference that identifies a record
 */
record GetReply(Optional<String> counters, String data, boolean wrapped, XmlType record, Optional<String> key) {
    static final String TOTAL = "Total_Results";
    static final String INVALID_REFERENCES = "Invalid_Reference_ID_Response";
    private static final Pattern ECHO =
            Pattern.compile("(.*_)?(Request_References|Request_Crit\\w*|Response_Filter|Response_Group)");

    static GetReply of(XmlType reply) {
        Optional<Element> counters = reply.elements().stream()
                .filter(element -> reply.of(element).has(TOTAL))
                .findFirst();
        Optional<Element> data = counters.flatMap(found -> reply.member("Response_Data")
                .or(() -> reply.elements().stream()
                        .filter(element -> !element.equals(found)
                                && !isEcho(element.name())
                                && !element.name().equals(INVALID_REFERENCES)
                                && !reply.of(element).isReference()
                                && reply.of(element).text().isEmpty())
                        .reduce((first, last) -> last)));
        if (data.isEmpty()) {
            return new GetReply(Optional.empty(), "", false, reply, Optional.empty());
        }
        XmlType holder = reply.of(data.get());
        boolean wrapped = holder.elements().size() == 1
                && holder.of(holder.elements().get(0)).shape() instanceof Structure;
        Element record = wrapped ? holder.elements().get(0) : data.get();
        XmlType type = wrapped ? holder.of(record) : holder;
        return new GetReply(counters.map(Element::name), data.get().name(), wrapped, type, key(record.name(), type));
    }

    /** Whether a child of a reply only repeats the request. */
    static boolean isEcho(String name) {
        return ECHO.matcher(name).matches();
    }

    /** Only a reference to the record itself: many records can share one to a worker. */
    private static Optional<String> key(String recordName, XmlType record) {
        return record.member(recordName + "_Reference")
                .filter(member -> !member.repeats() && record.of(member).isReference())
                .map(Element::name);
    }
}
