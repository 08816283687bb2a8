package com.example.badges;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.contract.ConnectorContract;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.tenants.server.CannedServer;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Request;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;

class BadgesContractIT extends ConnectorContract {
    private static final String TOKEN = "right-t0ken";
    private static final int BADGES = 11;

    @AutoClose
    private static final CannedServer SERVICE = CannedServer.start().on(request -> true, BadgesContractIT::answer);

    private static Reply answer(Request request) {
        if (!request.authorization("Bearer").equals(Optional.of(TOKEN))) {
            return Reply.empty(401);
        }
        String after = request.query().get("after");
        int start = after.isEmpty() ? 0 : Integer.parseInt(after);
        int end = Math.min(BADGES, start + Integer.parseInt(request.query().get("limit")));
        ObjectNode page = JsonTrees.object().put("next", end < BADGES ? String.valueOf(end) : null);
        ArrayNode badges = page.putArray("badges");
        for (int i = start; i < end; i++) {
            badges.addObject().put("id", "B" + i).put("employeeId", "00" + i).put("active", true);
        }
        return Reply.of(200, Reply.JSON, page.toString());
    }

    @Override
    protected Map<String, String> settings() {
        return withToken(TOKEN);
    }

    @Override
    protected Map<String, String> wrongCredentials() {
        return withToken("wrong-t0ken");
    }

    private static Map<String, String> withToken(String token) {
        return Map.of("connector", "badges", "url", SERVICE.url().toString(), "token", token);
    }

    @Override
    protected List<Query> queries() {
        return List.of(Query.of("Badge"));
    }

    @Override
    protected Path settingsPage() {
        return Path.of("README.md");
    }
}
