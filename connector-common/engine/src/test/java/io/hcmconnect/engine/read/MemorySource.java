package io.hcmconnect.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Field.Trait;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** An object held in memory, behind a service that refuses requests past its limits, and rejects {@code bad} rows. */
final class MemorySource implements Source {
    static final Set<Operator> ALL_OPERATORS = EnumSet.complementOf(EnumSet.of(Operator.LIKE));

    final List<Filter> requests = new CopyOnWriteArrayList<>();
    private final ObjectType type;
    private final List<JsonNode> rows;
    private final int maxInValues;
    private final int maxLength;

    MemorySource(ObjectType type, List<String> rows, int maxInValues, int maxLength) {
        this.type = type;
        this.rows = rows.stream()
                .map(row -> JsonTrees.read(Json.of(row.replace('\'', '"'))))
                .toList();
        this.maxInValues = maxInValues;
        this.maxLength = maxLength;
    }

    static Field open(String name, Scalar type) {
        return Field.of(name, type, Trait.SELECTABLE, Trait.SORTABLE).withOperators(ALL_OPERATORS);
    }

    static Field many(String name, Field... fields) {
        return Field.of(name, Structure.of(name, List.of(fields)), Trait.SELECTABLE, Trait.REPEATED);
    }

    static ObjectType type(String name, List<String> keys, Field... fields) {
        return ObjectType.builder(name, Structure.of(name, List.of(fields)))
                .keys(keys)
                .build();
    }

    static List<String> lines(Results<ReadItem> items) {
        return items.toList().stream()
                .map(item -> item instanceof Document document
                        ? document.json().toString().replace('"', '\'')
                        : item.toString())
                .toList();
    }

    @Override
    public ObjectType type() {
        return type;
    }

    @Override
    public Scan scan(Read read) {
        return new Scan() {
            @Override
            public int maxInValues() {
                return maxInValues;
            }

            @Override
            public boolean fits(Filter part) {
                return part.toString().length() <= maxLength;
            }

            @Override
            public int concurrency() {
                return 3;
            }

            @Override
            public Plan plan(Filter part) {
                return new Plan(List.of(new Plan.Request(part.toString(), "")), List.of());
            }

            @Override
            public void read(Filter part, Sink sink) {
                assertThat(fits(part)).isTrue();
                assertThat(part.comparisons()).allMatch(leaf -> leaf.values().size() <= maxInValues);
                requests.add(part);
                rows.stream()
                        .filter(row -> matches(part, row))
                        .limit(read.limit().orElse(Long.MAX_VALUE))
                        .forEach(row -> sink.add(item(row)));
            }
        };
    }

    private ReadItem item(JsonNode row) {
        Optional<String> key =
                type.keys().stream().findFirst().map(name -> row.get(name).asText());
        return row.has("bad") ? new Rejected(key, "unreadable") : new Document(key, JsonTrees.write(row));
    }

    /** As a database join does, all conditions on the emails must hold for the same one. */
    private static boolean matches(Filter filter, JsonNode row) {
        if (row.path("emails").isEmpty()) {
            return holds(filter, row);
        }
        return row.get("emails")
                .valueStream()
                .anyMatch(email -> holds(filter, ((ObjectNode) row.deepCopy()).set("emails", email)));
    }

    private static boolean holds(Filter filter, JsonNode row) {
        if (filter instanceof Filter.And and) {
            return and.members().stream().allMatch(member -> holds(member, row));
        } else if (filter instanceof Filter.Or or) {
            return or.members().stream().anyMatch(member -> holds(member, row));
        }
        Filter.Comparison leaf = (Filter.Comparison) filter;
        JsonNode cell = row.at("/" + leaf.field());
        if (cell.isNull() || cell.isMissingNode()) {
            return leaf.operator() == Operator.IS_NULL;
        }
        return switch (leaf.operator()) {
            case EQ, IN -> leaf.values().stream().anyMatch(value -> value.text().equalsIgnoreCase(cell.asText()));
            case LT -> cell.asInt() < Integer.parseInt(leaf.value().text());
            case IS_NULL -> false;
            default -> throw new UnsupportedOperationException(leaf.toString());
        };
    }
}
