package io.hcmconnect.successfactors.odata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.tenants.server.CannedServer;
import io.hcmconnect.tenants.server.Reply;
import org.junit.jupiter.api.Test;

class ComplexTypeTest {
    private static final String METADATA = """
            <Edmx><Schema>
              <EntitySet Name="Offer" EntityType="SFOData.Offer"/>
              <EntityType Name="Offer">
                <Key><PropertyRef Name="id"/></Key>
                <Property Name="id" Type="Edm.String"/>
                <Property Name="pay" Type="SFOData.Pay"/>
                <Property Name="extras" Type="Bag(SFOData.Pay)"/>
              </EntityType>
              <ComplexType Name="Pay">
                <Property Name="id" Type="Edm.Int64"/>
                <Property Name="amount" Type="Edm.Decimal"/>
                <Property Name="from" Type="Edm.DateTime"/>
                <Property Name="parts" Type="Collection(SFOData.Pay)"/>
              </ComplexType>
            </Schema></Edmx>""";
    private static final String PAGE = """
            {"d": {"results": [{"id": "007",
              "pay": {"__metadata": {"type": "SFOData.Pay"}, "id": "1", "amount": "12.50", "from": "/Date(0)/"},
              "extras": {"results": [{"amount": "3"}]}}]}}""";

    @Test
    void itsMembersAreTypedAndCanBeSelected() {
        try (CannedServer server = CannedServer.start();
                SuccessFactorsClient client = SuccessFactorsClient.builder()
                        .url(server.url().toString())
                        .companyId("acme")
                        .password("api", "secret")
                        .setting("schemaLifetime", "0s")
                        .build()) {
            server.on("$metadata", Reply.of(200, Reply.XML, METADATA));
            server.on("$format", Reply.of(200, Reply.JSON, PAGE));

            assertThat(client.query("Offer").list()).singleElement().satisfies(offer -> {
                assertThat(offer.key()).contains("007");
                assertThat(offer.json()).hasToString("""
                        {"id":"007","pay":{"id":1,"amount":12.50,"from":"1970-01-01"},"extras":[{"amount":3}]}""");
            });
            assertThat(client.query("Offer")
                            .select("pay/from as start", "extras/amount")
                            .list()
                            .get(0)
                            .json()
                            .toString())
                    .contains("\"start\":\"1970-01-01\"", "\"extras\":[{\"amount\":3}]");
            assertThatThrownBy(client.query("Offer").where("pay/amount > 1")::list)
                    .hasMessageContaining("pay/amount");
        }
    }
}
