package io.hcmconnect.successfactors.write;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.successfactors.odata.metadata.EntityProperty;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Reads what the tenant holds now, for the rows of one batch. */
record ExistingRecords(QueryOperation queries) {
    private static final System.Logger LOG = System.getLogger(ExistingRecords.class.getName());

    /** A field's value without what the service may respell: padding, trailing zeros, and a date's time of day. */
    static String comparable(JsonNode record, EntityProperty property) {
        JsonNode value = record.path(property.name());
        if (value.isNull() || value.isMissingNode()) {
            return "";
        } else if (value.isNumber()) {
            return value.decimalValue().stripTrailingZeros().toPlainString();
        }
        String text = JsonTrees.text(value).strip();
        return switch (property.type()) {
            case DATE_TIME -> text.replaceFirst("T.*", "");
            case DATE_TIME_OFFSET -> Instant.parse(text).toString();
            default -> text;
        };
    }

    /** The records that have one of the values in the field. None if the API user may write them but not read them. */
    List<JsonNode> where(Query query, String field, Stream<JsonNode> values) {
        try {
            return read(query, field, values.map(JsonTrees::text).distinct().toList());
        } catch (ConnectorException e) {
            requireLasting(e);
            LOG.log(
                    System.Logger.Level.WARNING,
                    () -> "Writing without a look at the records of %s, which cannot be read. %s"
                            .formatted(query.object(), e.getMessage()));
            return List.of();
        }
    }

    /** Whether the API user may read the records that share this field with the row. */
    boolean canRead(Query query, String field, JsonNode row) {
        try {
            read(query, field, List.of(JsonTrees.text(row.path(field))));
            return true;
        } catch (ConnectorException e) {
            requireLasting(e);
            return false;
        }
    }

    private List<JsonNode> read(Query query, String field, List<String> wanted) {
        if (wanted.isEmpty()) {
            return List.of();
        }
        try (Stream<ReadItem> items =
                queries.read(query.withFilter(Filter.field(field).in(wanted))).stream()) {
            return items.filter(Document.class::isInstance)
                    .map(item -> JsonTrees.read(((Document) item).json()))
                    .toList();
        }
    }

    /**
     * Rethrows a temporary failure, so that the write is tried later. Only a permanent refusal justifies writing
     * without seeing the existing records.
     */
    private static void requireLasting(ConnectorException failure) {
        boolean lasting = failure.kind() == ConnectorException.Kind.PERMISSION
                || failure.kind() == ConnectorException.Kind.INVALID
                || CallFailure.of(failure) == CallFailure.REFUSED;
        if (!lasting) {
            throw failure;
        }
    }
}
