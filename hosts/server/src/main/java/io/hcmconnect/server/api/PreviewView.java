package io.hcmconnect.server.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.flows.FlowPreview;
import io.hcmconnect.flows.endpoint.Obstacle;
import io.hcmconnect.server.run.RunMessages;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.query.Plan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The first rows of a draft, or what its next run would do.
 *
 * @param columns the top-level names of the rows, in their order
 * @param table the titles and first rows of a CSV file or a workbook, as its writer spells them
 * @param failures what would make the run fail
 */
record PreviewView(
        boolean limited,
        List<String> columns,
        List<JsonNode> rows,
        Optional<List<List<String>>> table,
        CountsView counts,
        @OmitIfEmpty Optional<String> held,
        List<String> failures,
        Plan reads,
        Optional<Plan> writes,
        List<RejectedView> parked,
        List<String> notices) {

    /** @param ownTarget false if a CSV file has stood in for the draft's target, and so nothing is known of what is sent */
    static PreviewView of(FlowPreview preview, RunMessages messages, boolean ownTarget) {
        List<JsonNode> rows = preview.outgoingChanges().stream()
                .flatMap(outgoing -> outgoing.rows().stream())
                .map(JsonTrees::read)
                .toList();
        Set<String> present = rows.stream()
                .flatMap(JsonNode::propertyStream)
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return new PreviewView(
                preview.limited(),
                Stream.concat(preview.rowShape().fields().stream().map(Field::name), present.stream())
                        .distinct()
                        .toList(),
                rows,
                Optional.of(preview.excerpt().table()).filter(table -> !table.isEmpty()),
                CountsView.of(preview.counts()),
                preview.held(),
                preview.obstacles().stream().map(Obstacle::problem).toList(),
                preview.reads(),
                Optional.of(preview.writes()).filter(any -> ownTarget),
                messages.parkedRecords().stream().map(RejectedView::of).toList(),
                messages.notices());
    }
}
