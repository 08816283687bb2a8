package io.hcmconnect.successfactors.odata;

import static io.hcmconnect.spi.picklist.PickListForm.CODE;
import static io.hcmconnect.spi.picklist.PickListForm.ID;
import static io.hcmconnect.spi.picklist.PickListForm.LABEL;
import static io.hcmconnect.successfactors.testing.Fixture.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickListBinding;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickListOption;
import io.hcmconnect.spi.picklist.PickLists;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.successfactors.testing.Fixture;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PickListTest {
    private final Fixture sf = Fixture.of(20);
    private final PickLists lists = sf.client().pickLists();

    @AfterEach
    void close() {
        sf.close();
    }

    private String optionId(String list, String code) {
        return String.valueOf(sf.tenant().pickLists().list(list).byCode(code).id());
    }

    private void forbid(String requestPart) {
        String refusal = "{\"error\":{\"code\":\"COE_GENERAL_FORBIDDEN\",\"message\":{\"value\":\"No permission\"}}}";
        sf.tenant().faults().on(requestPart).always(Fault.answer(Reply.of(403, Reply.JSON, refusal)));
    }

    @Test
    void translatesALegacyListInEveryDirectionFromOneLoad() {
        String id = optionId("ecEmailType", "B");
        Map<PickListForm, String> forms = Map.of(ID, id, CODE, "B", LABEL, "Business");
        forms.forEach((from, value) -> forms.forEach((to, expected) ->
                assertThat(lists.translate("ecEmailType", value, from, to)).isEqualTo(expected)));
        assertThat(lists.options("ecEmailType"))
                .filteredOn(option -> !option.active())
                .singleElement()
                .satisfies(option -> assertThat(option.code()).contains("A"));
        assertThat(sf.tenant().requests().containing("ecEmailType")).hasSize(1);
        assertThat(sf.tenant().requests().containing("/v2/$metadata")).isEmpty();
    }

    @Test
    void readsAnMdfListAndOneLongerThanAPage() {
        assertThat(lists.options("JobLevel"))
                .contains(new PickListOption(
                        "JobLevel",
                        optionId("JobLevel", "01"),
                        Optional.of("01"),
                        Map.of("", "Associate", "en_US", "Associate", "de_DE", "Einstieg"),
                        true,
                        Optional.empty()));
        assertThat(lists.options("JobLevel"))
                .filteredOn(option -> !option.active())
                .hasSize(1);
        assertThat(lists.options("cust_skill")).hasSize(1200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCascadingListKnowsItsParentsThroughEitherView(boolean legacyForbidden) {
        if (legacyForbidden) {
            forbid("picklist/picklistId");
        }
        assertThat(lists.options("cust_city"))
                .filteredOn(option -> option.code().orElseThrow().equals("BOS"))
                .extracting(option -> option.parentOptionId().orElseThrow())
                .containsExactlyInAnyOrder(optionId("ISOCountryList", "USA"), optionId("ISOCountryList", "GBR"));
        assertThatThrownBy(() -> lists.translate("cust_city", "Boston", LABEL, ID))
                .hasMessageContaining("ambiguous");
    }

    @Test
    void labelsAreInTheConnectionsLocale() {
        try (var german =
                sf.builder(sf.tenant().connectionSettings()).locale("de-de").build()) {
            assertThat(records(german.query("PerEmail").pickLists(LABEL)))
                    .extracting(email -> email.get("emailType").asText())
                    .contains("Geschäftlich");
        }
    }

    @Test
    void eachFieldIsBoundInTheFormThatItHolds() {
        Structure specimen = sf.client().describe("cust_Specimen").record();
        assertThat(specimen.field("cust_city").orElseThrow().pickList())
                .contains(new PickListBinding("mdf:cust_city", CODE));
        assertThat(specimen.field("cust_rating").orElseThrow().pickList())
                .contains(new PickListBinding("cust_rating", ID));
    }

    @Test
    void codesGiveTheSameResultInTenantsWhoseOptionIdsDiffer() {
        try (Fixture other = Fixture.of(20, 43)) {
            assertThat(other.client().pickLists().translate("ecEmailType", "B", CODE, ID))
                    .isNotEqualTo(optionId("ecEmailType", "B"));
            for (Fixture tenant : List.of(sf, other)) {
                assertThat(records(tenant.query("PerEmail")
                                .where("emailType = 'B'")
                                .pickLists(CODE)))
                        .extracting(email -> email.get("emailType").asText())
                        .containsOnly("B");
            }
        }
    }

    @Test
    void anUnknownValueRejectsItsRecordAlone() {
        sf.tenant().odata().clear("cust_Specimen");
        sf.tenant().odata().put("cust_Specimen", Map.of("externalCode", "good", "cust_city", "MUC"));
        sf.tenant().odata().put("cust_Specimen", Map.of("externalCode", "bad", "cust_city", "XXX"));
        List<Rejected> rejected = new ArrayList<>();
        assertThat(records(sf.query("cust_Specimen").pickLists(LABEL).onRejected(rejected::add)))
                .extracting(row -> row.get("cust_city").asText())
                .containsExactly("Munich");
        assertThat(rejected).singleElement().asString().contains("bad", "XXX", "cust_city");
        assertThatThrownBy(() -> lists.options("nothing")).hasMessageContaining("no pick list 'nothing'");
    }

    @Test
    void aHundredThousandRecordsLoadEachListOnce() {
        try (Fixture large = Fixture.of(60_000);
                Stream<Document> emails =
                        large.query("PerEmail").select("emailType").limit(100_000).pickLists(CODE).stream()) {
            assertThat(emails.filter(email -> email.json().toString().matches(".*\"emailType\":\"[BPO]\".*"))
                            .count())
                    .isEqualTo(100_000);
            assertThat(large.tenant().requests().containing("ecEmailType")).hasSize(1);
        }
    }

    /** Both Bostons have the legacy code BOS. In the MDF list, the English one is BOL. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anMdfFieldIsTranslatedByItsMdfCodeThroughEitherView(boolean mdfForbidden) {
        if (mdfForbidden) {
            forbid("$expand=values");
        }
        sf.tenant().odata().clear("cust_Specimen");
        sf.tenant().odata().put("cust_Specimen", Map.of("externalCode", "a", "cust_city", "BOS"));
        sf.tenant().odata().put("cust_Specimen", Map.of("externalCode", "b", "cust_city", "BOL"));
        List<String> ids = sf.tenant().pickLists().list("cust_city").options().stream()
                .filter(option -> "BOS".equals(option.code()))
                .map(option -> String.valueOf(option.id()))
                .toList();

        assertThat(records(sf.query("cust_Specimen").pickLists(ID)))
                .extracting(row -> row.get("cust_city").asText())
                .isEqualTo(ids);
        assertThat(Fixture.keys(sf.query("cust_Specimen")
                        .where("cust_city = '" + ids.get(1) + "'")
                        .pickLists(ID)))
                .containsExactly("b");
    }

    @Test
    void anOptionIdNeverPassesForACodeWhereMdfListsCannotBeDescribed() {
        forbid("PickListValueV2/$metadata");

        assertThat(records(sf.query("cust_Specimen")
                        .where("cust_rating is not null")
                        .pickLists(CODE)))
                .extracting(row -> row.get("cust_rating").asText())
                .containsOnly("1");
    }
}
