package io.hcmconnect.acceptance.delivery;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What a flow would put into an empty target now, worked out from the company's model alone. */
final class Expectation {
    private final Blueprint flow;
    private final Design design;
    private final String site;
    private final long revision;
    private final Map<String, SourceRecord> records = new TreeMap<>();
    private final Map<String, List<SourceRecord>> claims = new TreeMap<>();

    Expectation(World world, Blueprint flow, Design design, Map<String, String> overrides) {
        this.flow = flow;
        this.design = design;
        revision = world.company.revision();
        Map<String, String> parameters = flow.parameters(design, overrides);
        site = parameters.get(Design.SITE);
        // A flow with a window goes by the service's clock.
        Instant now = flow.kind() == FlowKind.WINDOW ? world.company.now() : world.hostClock.instant();
        LocalDate today = LocalDate.ofInstant(now, flow.zone());
        for (SourceRecord record : flow.source().records(parameters)) {
            records.put(record.key(), record);
            if (design.gate().passes(record, parameters.get(Design.BARRED), today)) {
                claims.computeIfAbsent(placeOf(record), place -> new ArrayList<>())
                        .add(record);
            }
        }
    }

    Design design() {
        return design;
    }

    /** All that the source shows, by key, whether or not it passes the flow's filter. */
    Map<String, SourceRecord> records() {
        return records;
    }

    Set<String> places() {
        return claims.keySet();
    }

    String placeOf(SourceRecord record) {
        return flow.receiver().placeOf(record, design);
    }

    /** The records that belong in this place. More than one is a conflict. */
    List<SourceRecord> claimants(String place) {
        return claims.getOrDefault(place, List.of());
    }

    /** Whether the flow's own calculation refuses the record. */
    boolean refuses(SourceRecord record) {
        return flow.isMapped()
                && design.email() == Design.Email.REQUIRED
                && record.get(SourceRecord.EMAIL).isEmpty();
    }

    boolean refusesAny() {
        return claims.values().stream().flatMap(List::stream).anyMatch(this::refuses);
    }

    /** Whether a place holds just what it should: its one sound record, or nothing if it has none. */
    boolean isMetBy(String place, Optional<ObjectNode> held) {
        List<SourceRecord> sound =
                claimants(place).stream().filter(record -> !refuses(record)).toList();
        if (held.isEmpty()) {
            return claimants(place).isEmpty();
        }
        return sound.size() == 1 && rowOf(sound.get(0)).equals(mapped(held.get()));
    }

    ObjectNode rowOf(SourceRecord record) {
        ObjectNode row = JsonNodeFactory.instance.objectNode().put(Table.REF, record.key());
        if (flow.isMapped()) {
            row.put(Table.ID, design.id().of(record));
            design.label().of(record, site).ifPresent(label -> row.put(Table.LABEL, label));
            record.get(SourceRecord.EMAIL).ifPresent(email -> row.put(Table.EMAIL, email));
        } else {
            row.set(Dialect.TIMELINES, record.fields());
        }
        flow.receiver().annotate(row, record, design);
        return mapped(row);
    }

    /** A field that has left the map is no longer the flow's business. */
    ObjectNode mapped(ObjectNode row) {
        return design.email() == Design.Email.UNMAPPED ? row.deepCopy().without(Table.EMAIL) : row;
    }

    /** Whether nothing has happened between the two that a source could show. */
    boolean isSameAs(Expectation other) {
        return revision == other.revision
                && design.equals(other.design)
                && site.equals(other.site)
                && records.equals(other.records)
                && claims.equals(other.claims);
    }
}
