package io.hcmconnect.scim;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.servers.ScimmyServer;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class ScimmyUsersIT extends UsersOnAnyService {
    @AutoClose
    private final ScimmyServer server = ScimmyServer.start();

    @Override
    String url() {
        return server.url();
    }

    @Override
    String token() {
        return ScimmyServer.TOKEN;
    }

    @Test
    void filtersMeanWhatTheySay() {
        apply(
                "{'externalId':'1','userName':'a','title':'Cook','familyName':'King','workEmail':'a@example.com'}",
                "{'externalId':'2','userName':'b','title':'Cook','familyName':'Lee','workEmail':'b@example.com','active':false}",
                "{'externalId':'3','userName':'c','familyName':'Lee','workEmail':'c@example.com'}");

        assertThat(keys(Filter.field("active")
                        .eq(true)
                        .and(Filter.field("userName").in("a", "b"))))
                .containsExactly("1");
        assertThat(keys(Filter.field("familyName")
                        .eq("King")
                        .or(Filter.field("active").eq(false))))
                .containsExactlyInAnyOrder("1", "2");
        assertThat(keys(Filter.field("workEmail").eq("b@example.com"))).containsExactly("2");
        assertThat(keys(Filter.field("title").isNull())).containsExactly("3");
        assertThat(keys(Filter.field("title").isNotNull())).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void theCheckFindsEveryField() {
        assertThat(tester.connection().check().orElseThrow().run())
                .extracting(ConnectionCheck.Finding::detail)
                .contains("The service has every field.", "They go by PATCH.");
    }

    private List<String> keys(Filter filter) {
        return tester.query(Query.of("User").withFilter(filter)).keys();
    }
}
