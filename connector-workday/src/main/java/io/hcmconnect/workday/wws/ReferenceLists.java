package io.hcmconnect.workday.wws;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.picklist.PickListCache;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.picklist.PickListOption;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.workday.schema.XmlType;
import io.hcmconnect.workday.session.ValidationFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Pick lists from {@code Get_References}. A list is a reference ID type, such as {@code Location_ID}. */
public final class ReferenceLists implements PickListCache.Loader {
    private final QueryOperation queries;

    public ReferenceLists(WebServices services) {
        queries = new Pipeline(services::source);
    }

    @Override
    public List<PickListOption> load(String listId) {
        Query query = Query.of("Integrations/Get_References")
                .withFilter(Filter.field("Reference_ID_Type").eq(listId))
                .withPageSize(GetSource.LARGEST_PAGE);
        List<PickListOption> options = new ArrayList<>();
        try (Results<ReadItem> items = queries.read(query)) {
            items.forEachRemaining(item -> {
                if (item instanceof Document document) {
                    options.add(option(listId, JsonTrees.read(document.json())));
                } else if (item instanceof Rejected rejected) {
                    throw new ConnectorException(
                            Kind.INCOMPLETE, "An entry of the list %s is unreadable: %s".formatted(listId, rejected));
                }
            });
        } catch (ValidationFault fault) {
            throw new ConnectorException(
                    Kind.INVALID,
                    "There is no reference ID type '%s'. %s".formatted(listId, fault.getMessage()),
                    fault);
        }
        return options;
    }

    private static PickListOption option(String listId, JsonNode entry) {
        Function<String, Optional<String>> at = path -> FieldPath.plain(path).text(entry);
        Optional<String> code = at.apply("Reference_ID_Data/ID");
        Optional<String> label =
                at.apply("Reference_ID_Data/Referenced_Object_Descriptor").or(() -> at.apply(XmlType.DESCRIPTOR));
        return new PickListOption(
                listId,
                at.apply("Reference_ID_Reference/WID").or(() -> code).orElse(""),
                code,
                label.map(text -> Map.of("", text)).orElse(Map.of()),
                true,
                Optional.empty());
    }
}
