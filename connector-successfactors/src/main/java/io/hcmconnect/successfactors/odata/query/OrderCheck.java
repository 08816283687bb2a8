package io.hcmconnect.successfactors.odata.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.paging.ForwardingSink;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.PathReader;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.query.Sort;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.successfactors.odata.metadata.EdmType;
import io.hcmconnect.successfactors.odata.metadata.ODataEntity;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Notices an entity that accepts {@code $orderby} and ignores it. Under a limit its records would be the wrong ones, so
 * that read fails. How the service sorts text is not known, so only text that the usual collations all sort alike counts.
 */
final class OrderCheck extends ForwardingSink {
    private static final Pattern LETTERS = Pattern.compile("[a-z]+|[A-Z]+");
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    /** Two neighbouring texts may leave their order open, so each value is compared with so many before it. */
    private static final int LOOK_BACK = 8;

    private final String entity;
    private final Sort sort;
    private final Comparator<JsonNode> order;
    private final PathReader reader;
    private final boolean limited;
    private final Deque<JsonNode> recent = new ArrayDeque<>();
    private boolean reported;

    OrderCheck(Sink sink, ODataEntity entity, Sort sort, boolean limited) {
        super(sink);
        this.entity = entity.name();
        this.sort = sort;
        this.limited = limited;
        Comparator<JsonNode> ascending = ascending(entity, sort).orElseThrow();
        order = sort.descending() ? ascending.reversed() : ascending;
        reader = PathReader.of(List.of(FieldPath.plain(sort.field())));
    }

    /** The first sort of an order, if it can be checked. */
    static Optional<Sort> checkable(ODataEntity entity, List<Sort> orderBy) {
        return orderBy.stream()
                .findFirst()
                .filter(sort -> ascending(entity, sort).isPresent());
    }

    private static Optional<Comparator<JsonNode>> ascending(ODataEntity entity, Sort sort) {
        return entity.property(sort.field())
                .filter(property ->
                        property.pickList().isEmpty() && property.traits().contains(Field.Trait.SELECTABLE))
                .map(property -> ascending(property.type()));
    }

    private static @Nullable Comparator<JsonNode> ascending(EdmType type) {
        return switch (type) {
            case INT32, INT64, DECIMAL, DOUBLE, SINGLE -> Comparator.comparingDouble(JsonNode::asDouble);
            // ISO dates sort as text.
            case DATE_TIME -> Comparator.<JsonNode, String>comparing(JsonNode::asText);
            case DATE_TIME_OFFSET -> Comparator.<JsonNode, Instant>comparing(moment -> Instant.parse(moment.asText()));
            case STRING -> (one, other) -> beyondDoubt(one.asText(), other.asText());
            case BINARY, COMPLEX, GUID, BOOLEAN, TIME -> null;
        };
    }

    /**
     * Compares texts that first differ in two ASCII letters of one case, or in two digits if they are equally long. Others,
     * such as "de Wit" and "Diaz", or "10" and "9", may come in either order.
     */
    private static int beyondDoubt(String one, String other) {
        int at = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        if (at < 0 || at == one.length() || at == other.length()) {
            return 0;
        }
        String pair = "" + one.charAt(at) + other.charAt(at);
        boolean settled = LETTERS.matcher(pair).matches()
                || (one.length() == other.length() && DIGITS.matcher(pair).matches());
        return settled ? Character.compare(one.charAt(at), other.charAt(at)) : 0;
    }

    @Override
    public void add(ReadItem item) {
        if (!reported && item instanceof Document document) {
            JsonNode value = reader.read(document.json()).path(sort.field());
            if (value.isValueNode() && !value.isNull()) {
                if (recent.stream().anyMatch(earlier -> order.compare(earlier, value) > 0)) {
                    report();
                }
                recent.addLast(value);
                if (recent.size() > LOOK_BACK) {
                    recent.removeFirst();
                }
            }
        }
        super.add(item);
    }

    private void report() {
        String finding = "The service did not keep %s in the order of %s.".formatted(entity, sort);
        if (limited) {
            throw new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE,
                    finding + " So these are not its first records. Read without the limit, and sort the result.");
        }
        reported = true;
        super.add(Notice.of(Notice.Code.NOT_SORTED, finding + " All its records come, but not sorted.")
                .at(Place.ORDER_BY));
    }
}
