package io.hcmconnect.successfactors.sfapi;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Rejected;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Entities give option IDs, CompoundEmployee external codes and reports labels; each translates to all three. */
class PickListFormsTest extends AgainstTenant {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sfapi:User       | country                             | ""                      | ISOCountryList | USA | United States
            CompoundEmployee | person/email_information/email_type | ""                      | ecEmailType    | B   | Business
            ADHOC_ectint     | ectint_homeAddress_COUNTRY          | asOfDate = '2026-10-15' | ISOCountryList | USA | United States
            """)
    void translatesFromEachForm(String object, String path, String where, String list, String code, String label) {
        String id = String.valueOf(tenant.pickLists().list(list).byCode(code).id());
        Map.of(PickListForm.CODE, code, PickListForm.LABEL, label, PickListForm.ID, id)
                .forEach((form, value) -> {
                    Reads.Outcome outcome =
                            reads.read(Reads.query(object, path, where).withPickLists(form));
                    assertThat(outcome.of(Rejected.class)).isEmpty();
                    assertThat(outcome.values(path)).contains(value);
                });
    }

    @Test
    void aFilterTakesTheChosenFormToo() {
        Query americans =
                Reads.query("sfapi:User", "country", "country = 'USA'").withPickLists(PickListForm.CODE);
        assertThat(reads.read(americans).values("country")).containsOnly("USA");
    }
}
