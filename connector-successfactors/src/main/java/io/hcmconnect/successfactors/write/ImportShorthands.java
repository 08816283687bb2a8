package io.hcmconnect.successfactors.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.formats.input.ImportTemplate;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.successfactors.odata.metadata.EntityDescriber;
import io.hcmconnect.successfactors.odata.metadata.EntityProperty;
import io.hcmconnect.successfactors.odata.metadata.NavigationProperty;
import io.hcmconnect.successfactors.odata.metadata.ODataEntity;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What rows may say as SuccessFactors' own import files do, whether they come from a file, a flow or Java. */
record ImportShorthands(
        EntityDescriber schema, ODataEntity entity, WriteRequest.Action action, WriteOptions.Purge purge) {
    void expand(ObjectNode row, Consumer<String> faults) {
        if (ImportTemplate.removeMarkers(row) && purge != WriteOptions.Purge.INCREMENTAL) {
            faults.accept("A purge clears what a row leaves out, so it cannot honour " + ImportTemplate.NO_OVERWRITE
                    + ". Give the value, or use purgeType=incremental.");
        }
        operator(row, faults);
        shortenFlags(row);
        for (NavigationProperty navigation : schema.navigationsIn(entity, row)) {
            JsonNode key = row.path(navigation.name());
            if (key.isTextual() || key.isNumber()) {
                link(navigation, JsonTrees.text(key)).ifPresent(link -> row.set(navigation.name(), link));
            }
        }
    }

    /** Employee Central takes the operator as a field. An MDF object has none, and would write the row. */
    private void operator(ObjectNode row, Consumer<String> faults) {
        for (String name : List.of(ImportTemplate.OPERATOR, ODataEntity.OPERATION)) {
            if (!row.has(name) || (name.equals(ODataEntity.OPERATION) && hasOwnOperationField())) {
                continue;
            }
            String operator = row.remove(name).asText("").strip().toUpperCase(Locale.ROOT);
            if (operator.isEmpty() || (operator.equals("DELETE") && action == WriteRequest.Action.DELETE)) {
                continue;
            }
            if (entity.deletesByOperation() && action != WriteRequest.Action.DELETE) {
                row.put(ODataEntity.OPERATION, operator);
            } else {
                faults.accept("%s of %s cannot honour the operator '%.40s'. %s"
                        .formatted(
                                action == WriteRequest.Action.DELETE ? "A delete" : "This write",
                                entity.name(),
                                operator,
                                operator.equals("DELETE")
                                        ? "Load this row with the action delete."
                                        : "Import this row in SuccessFactors itself."));
            }
        }
    }

    /** An import file says Yes or No where a field such as {@code primaryFlag} holds Y or N. */
    private void shortenFlags(ObjectNode row) {
        for (EntityProperty property : entity.properties()) {
            if (property.name().endsWith("Flag") && property.maxLength().equals(OptionalInt.of(1))) {
                String word = row.path(property.name()).asText().strip().toUpperCase(Locale.ROOT);
                if (word.equals("YES") || word.equals("NO")) {
                    row.put(property.name(), word.substring(0, 1));
                }
            }
        }
    }

    private boolean hasOwnOperationField() {
        return !entity.deletesByOperation()
                && entity.property(ODataEntity.OPERATION).isPresent();
    }

    /** {@code "0001"} stands for {@code {"userId": "0001"}}, and {@code "0001|0002"} for two such links. */
    private Optional<JsonNode> link(NavigationProperty navigation, String text) {
        List<String> keys = schema.entity(navigation.target()).recordKeys();
        if (keys.size() != 1 || text.isBlank()) {
            return Optional.empty();
        } else if (!navigation.toMany()) {
            return Optional.of(JsonTrees.object().put(keys.get(0), text));
        }
        ArrayNode links = JsonTrees.object().arrayNode();
        Stream.of(text.split("\\|")).forEach(key -> links.addObject().put(keys.get(0), key.strip()));
        return Optional.of(links);
    }
}
