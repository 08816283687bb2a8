package io.hcmconnect.workday.report;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.wire.http.Request;
import io.hcmconnect.workday.criteria.Criteria;
import io.hcmconnect.workday.schema.Pacific;
import io.hcmconnect.workday.schema.XmlType;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report's prompts, which travel in its address. */
final class Prompts {
    private final Optional<Criteria> criteria;

    Prompts(Optional<XmlType> parameters) {
        criteria = parameters.map(Criteria::ofMembers);
    }

    Structure structure() {
        return criteria.map(Criteria::structure).orElse(Structure.EMPTY);
    }

    /** @throws ConnectorException of kind {@code INVALID} if prompts cannot say what the filter does */
    String query(Filter filter) {
        // This refuses the shapes that prompts cannot have: what is left is an AND of lists and single values.
        criteria.ifPresent(known -> known.toJson(filter));
        Map<String, List<Value>> values = new LinkedHashMap<>();
        filter.comparisons()
                .forEach(leaf -> values.computeIfAbsent(leaf.field(), name -> new ArrayList<>())
                        .addAll(leaf.values()));
        if (values.keySet().stream().map(name -> name.split("/")[0]).distinct().count() < values.size()) {
            throw ConnectorException.invalid("A report's prompt takes IDs of one type at a time.");
        }
        StringJoiner query = new StringJoiner("&");
        values.forEach((name, list) -> {
            boolean joined = name.contains("/") || list.size() > 1;
            query.add(Stream.of(name.split("/")).map(Request::encode).collect(Collectors.joining("!")) + "="
                    + list.stream().map(value -> spell(value, joined)).collect(Collectors.joining("!")));
        });
        return query.toString();
    }

    private static String spell(Value value, boolean joined) {
        if (joined && value.text().contains("!")) {
            throw ConnectorException.invalid("A report takes '!' as the end of a value, so it cannot be asked for '%s'."
                    .formatted(value.text()));
        } else if (value instanceof Value.Bool flag) {
            return flag.value() ? "1" : "0";
        } else if (value instanceof Value.Day day) {
            return Request.encode(day.value().atStartOfDay(Pacific.ZONE).format(DateTimeFormatter.ISO_OFFSET_DATE));
        }
        return Request.encode(value.text());
    }
}
