package io.hcmconnect.workday.wws;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.ForwardingSink;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.PathReader;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Passes workers on with their supervisory chain from the top down, whichever way the tenant sends it. */
final class ManagementChains extends ForwardingSink {
    static final String FLAG = "Include_Management_Chain_Data";

    private static final String LINKS =
            "Worker_Data/Management_Chain_Data/Worker_Supervisory_Management_Chain_Data/Management_Chain_Data";
    private static final FieldPath MANAGERS = FieldPath.parse(LINKS + "/Manager_Reference[last()]/WID");
    private static final PathReader READER = PathReader.of(List.of(MANAGERS));

    /** What a worker must keep for the chain's direction to show. */
    static final List<String> NEEDS = MANAGERS.needs();

    private final TenantProbes probes;
    private final AuxiliaryRead reads;

    ManagementChains(TenantProbes probes, AuxiliaryRead reads, Sink sink) {
        super(sink);
        this.probes = probes;
        this.reads = reads;
    }

    /** The WIDs of a worker's managers, in the record's order. */
    static List<String> managers(Document worker) {
        return MANAGERS.values(READER.read(worker.json())).stream()
                .map(JsonNode::asText)
                .toList();
    }

    @Override
    public void add(ReadItem item) {
        super.add(item instanceof Document worker && runsUpwards(worker) ? reversed(worker) : item);
    }

    private boolean runsUpwards(Document worker) {
        return probes.chainsRunUpwards().orElseGet(() -> {
            List<String> managers = managers(worker);
            // A chain with the same manager at both ends tells nothing, and names the right one either way.
            return managers.size() > 1
                    && !managers.get(0).equals(managers.get(managers.size() - 1))
                    && probes.chainsRunUpwards(managers, reads);
        });
    }

    private static Document reversed(Document worker) {
        JsonNode tree = PathReader.WHOLE.read(worker.json());
        if (tree.at("/" + LINKS) instanceof ArrayNode links) {
            List<JsonNode> downwards = new ArrayList<>(FieldPath.members(links));
            Collections.reverse(downwards);
            links.removeAll().addAll(downwards);
        }
        return worker.withJson(JsonTrees.write(tree));
    }
}
