package io.hcmconnect.camel;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;
import org.junit.jupiter.api.Test;

class ExampleTest extends OnTenants {
    private static final Path EXAMPLE = Path.of(System.getProperty("hcm.root"), "examples/camel");

    @Test
    void theYamlRouteReadsBothTenantsAndWritesBackToOne() throws Exception {
        retitleInWorkday(2, "Cartographer");
        Main main = new Main();
        main.setPropertyPlaceholderLocations("file:" + EXAMPLE.resolve("application.properties"));
        main.addOverrideProperty("camel.main.routesIncludePattern", "file:" + EXAMPLE.resolve("routes.yaml"));
        main.addOverrideProperty("tenants", folder.toString());

        main.run();

        assertThat(successFactors.requests().containing("/upsert")).hasSize(1);
        assertThat(successFactors.requests().containing("$filter")).isNotEmpty();
        camel.start();
        camel.addRoutes(new RouteBuilder() {
            @Override
            public void configure() {
                from("direct:read")
                        .to("hcm:query:User?select=title&where=userId = '000003'&" + sf)
                        .convertBodyTo(String.class);
            }
        });
        assertThat(camel.createProducerTemplate().requestBody("direct:read", "", String.class))
                .contains("Cartographer");
    }
}
