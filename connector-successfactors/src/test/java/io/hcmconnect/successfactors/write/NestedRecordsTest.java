package io.hcmconnect.successfactors.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Reply;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The simulated tenant has no object with children, so its metadata and its reply are canned. */
class NestedRecordsTest extends Writing {
    private static final String METADATA = """
            <edmx:Edmx xmlns:edmx='http://schemas.microsoft.com/ado/2007/06/edmx' xmlns:sap='http://www.successfactors.com/edm/sap'>
            <edmx:DataServices><Schema Namespace='SFOData' xmlns='http://schemas.microsoft.com/ado/2008/09/edm'>
            <EntityContainer Name='EntityContainer'>
            <EntitySet Name='cust_Car' EntityType='SFOData.cust_Car' sap:upsertable='true'/>
            <EntitySet Name='cust_Trip' EntityType='SFOData.cust_Trip' sap:upsertable='true'/>
            </EntityContainer>
            <EntityType Name='cust_Car'><Key><PropertyRef Name='code'/></Key>
            <Property Name='code' Type='Edm.String' sap:upsertable='true'/>
            <NavigationProperty Name='trips' Relationship='SFOData.carTrips' ToRole='trip' sap:upsertable='true'/>
            </EntityType>
            <EntityType Name='cust_Trip'><Key><PropertyRef Name='code'/></Key>
            <Property Name='code' Type='Edm.String' sap:upsertable='true'/>
            <Property Name='day' Type='Edm.DateTime' sap:upsertable='true'/>
            </EntityType>
            <Association Name='carTrips'><End Type='SFOData.cust_Trip' Multiplicity='*' Role='trip'/></Association>
            </Schema></edmx:DataServices></edmx:Edmx>
            """;

    @BeforeEach
    void serve() {
        answer("$metadata", Reply.of(200, Reply.XML, METADATA));
        answer("/upsert", Reply.of(200, Reply.JSON, "{\"d\":[{\"index\":0,\"status\":\"OK\"}]}"));
    }

    @Test
    void childrenAreCheckedAndTravelInsideTheirParent() {
        long applied = upsert("cust_Car")
                .send(rows(
                        "{`code`:`A`,`trips`:[{`code`:`007`,`day`:`1970-01-02`},{`day`:`1970-01-03`}]}",
                        "{`code`:`B`,`trips`:[{`code`:`008`,`day`:`soon`}]}"));

        assertThat(applied).isEqualTo(1);
        assertThat(upserts().get(0).text().replace('"', '`'))
                .contains("`trips`:{`results`:[{`__metadata`:{`uri`:`cust_Trip('007')`},`day`:`/Date(86400000)/`},"
                        + "{`__metadata`:{`uri`:`cust_Trip`},`day`:`/Date(172800000)/`}]}");
        assertThat(failed)
                .extracting(Outcome::message)
                .singleElement()
                .asString()
                .contains("trips/day");
    }

    private void answer(String path, Reply reply) {
        fixture.tenant().server().faults().on(path).always(Fault.answer(reply));
    }
}
