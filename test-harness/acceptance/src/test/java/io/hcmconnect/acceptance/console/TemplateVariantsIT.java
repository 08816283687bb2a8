package io.hcmconnect.acceptance.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.servers.DirectoryServer;
import io.hcmconnect.servers.OpenLdapServer;
import io.hcmconnect.servers.SambaServer;
import io.hcmconnect.servers.ScimmyServer;
import io.hcmconnect.tenants.server.Tenant;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each template is offered the connections that it can work with, and no others. With each, its dry run is clean. */
@Tag("servers")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TemplateVariantsIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient http = HttpClient.newHttpClient();
    private final DirectoryServer samba = SambaServer.start();
    private final DirectoryServer openLdap = OpenLdapServer.start();
    private final ScimmyServer scim = ScimmyServer.start();
    private Landscape landscape;
    private Site site;

    @BeforeAll
    void start(@TempDir Path folder, @TempDir Path keyring) throws IOException, InterruptedException {
        landscape = new Landscape(folder, keyring);
        Files.writeString(folder.resolve("ad.yaml"), Tenant.yaml(samba.settings()));
        Files.writeString(folder.resolve("ldap.yaml"), Tenant.yaml(openLdap.settings()));
        Files.writeString(folder.resolve("database.yaml"), "connector: sql\nurl: jdbc:sqlite:staff.db\n");
        Files.writeString(
                folder.resolve("scim.yaml"),
                Tenant.yaml(Map.of(
                        "connector",
                        "scim",
                        "url",
                        scim.url(),
                        "auth.type",
                        "bearer",
                        "auth.token",
                        ScimmyServer.TOKEN)));
        site = Site.of(folder);
    }

    @AfterAll
    void stop() throws IOException {
        try (samba;
                openLdap;
                scim) {
            site.close();
            landscape.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nightly-extract  | sf.yaml workday.yaml | out/
            payroll-delta    | sf.yaml workday.yaml | out/
            benefits-file    | sf.yaml workday.yaml | out/
            staff-table      | sf.yaml workday.yaml | database.yaml
            employee-delta   | sf.yaml workday.yaml | service.yaml
            joiners          | sf.yaml workday.yaml | service.yaml
            hire-event       | sf.yaml workday.yaml | service.yaml
            accounts         | sf.yaml workday.yaml | ad.yaml ldap.yaml scim.yaml
            address-to-hr    | ad.yaml ldap.yaml    | sf.yaml workday.yaml
            email-write-back | in/                  | sf.yaml workday.yaml
            primary-email    | sf.yaml              | sf.yaml
            cost-centres     | in/                  | sf.yaml
            """)
    void itFitsAndWouldRun(String template, String sources, String targets) throws Exception {
        JsonNode blanks = get("templates/" + template + "/blanks").get("blanks");
        assertThat(blanks.findValues("problems")).allMatch(JsonNode::isEmpty);
        assertThat(List.of(choices(blanks.get(0)), choices(blanks.get(1)))).containsExactly(sources, targets);

        for (String source : sources.split(" ", -1)) {
            for (String target : targets.split(" ", -1)) {
                ObjectNode draft = get("templates/%s/flow?%s=%s&%s=%s&target.pgp.encryptTo=keys/vendor.asc"
                        .formatted(
                                template,
                                blanks.at("/0/key").asText(),
                                source,
                                blanks.at("/1/key").asText(),
                                target));

                JsonNode run =
                        send(request("drafts/dry-run").POST(HttpRequest.BodyPublishers.ofString(draft.toString())));

                assertThat(List.of(run.get("failures"), run.get("parked")))
                        .as("%s to %s", source, target)
                        .allMatch(JsonNode::isEmpty);
            }
        }
    }

    @Test
    void onlyATenantThatSendsEventsIsListenedTo() throws Exception {
        String flow = "templates/hire-event/flow?target.rest=service.yaml&source.connection=";

        assertThat(get(flow + "sf.yaml").get("document").has("on")).isTrue();
        assertThat(get(flow + "workday.yaml").get("document").has("on")).isFalse();
    }

    private static String choices(JsonNode blank) {
        return blank.get("choices").valueStream().map(JsonNode::asText).collect(Collectors.joining(" "));
    }

    private ObjectNode get(String resource) throws IOException, InterruptedException {
        return send(request(resource));
    }

    private HttpRequest.Builder request(String resource) {
        String user = Base64.getEncoder().encodeToString((Site.BUILDER + ":" + site.password()).getBytes(UTF_8));
        return HttpRequest.newBuilder(URI.create(site.address()).resolve("api/" + resource))
                .header("Authorization", "Basic " + user)
                .header("Content-Type", "application/json");
    }

    private ObjectNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return (ObjectNode) JSON.readTree(reply.body());
    }
}
