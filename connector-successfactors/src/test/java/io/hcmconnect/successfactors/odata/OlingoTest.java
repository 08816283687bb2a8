package io.hcmconnect.successfactors.odata;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.successfactors.testing.Fixture;
import io.hcmconnect.tenants.successfactors.auth.Accounts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalTime;
import java.util.Base64;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.olingo.odata2.api.edm.Edm;
import org.apache.olingo.odata2.api.edm.EdmEntitySet;
import org.apache.olingo.odata2.api.ep.EntityProvider;
import org.apache.olingo.odata2.api.ep.EntityProviderReadProperties;
import org.apache.olingo.odata2.api.ep.entry.ODataEntry;
import org.apache.olingo.odata2.api.uri.UriParser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that we did not write reads the same tenant, and parses what we send. */
class OlingoTest {
    private static Fixture sf;
    private static Edm edm;

    @BeforeAll
    static void start() throws Exception {
        sf = Fixture.of(50);
        edm = EntityProvider.readMetadata(get("$metadata"), true);
    }

    @AfterAll
    static void stop() {
        sf.close();
    }

    private static InputStream get(String path) throws IOException {
        var connection = sf.tenant().url().resolve("/odata/v2/" + path).toURL().openConnection();
        String pair = Accounts.USERNAME + "@" + Accounts.COMPANY_ID + ":" + Accounts.PASSWORD;
        connection.setRequestProperty(
                "Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(StandardCharsets.UTF_8)));
        try (InputStream in = connection.getInputStream()) {
            return new ByteArrayInputStream(in.readAllBytes());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PerPerson",
                "PerPersonal",
                "PerEmail",
                "EmpEmployment",
                "EmpJob",
                "EmpCompensation",
                "Position",
                "cust_Specimen"
            })
    void getsTheSameValues(String entity) throws Exception {
        EdmEntitySet set = edm.getDefaultEntityContainer().getEntitySet(entity);
        List<ODataEntry> theirs = EntityProvider.readFeed(
                        "application/json",
                        set,
                        get(entity + "?$format=json"),
                        EntityProviderReadProperties.init().build())
                .getEntries();
        List<JsonNode> ours = Fixture.records(sf.query(entity));
        assertThat(ours).isNotEmpty().hasSameSizeAs(theirs);
        for (int row = 0; row < ours.size(); row++) {
            Map<String, Object> expected = theirs.get(row).getProperties();
            JsonNode actual = ours.get(row);
            assertThat(actual.fieldNames()).toIterable().containsExactlyInAnyOrderElementsOf(expected.keySet());
            expected.forEach((name, value) -> assertSame(actual.get(name), value));
        }
    }

    private static void assertSame(JsonNode ours, Object theirs) {
        if (theirs == null) {
            assertThat(ours.isNull()).isTrue();
        } else if (theirs instanceof Calendar calendar) {
            String text = ours.asText();
            if (text.charAt(2) == ':') {
                assertThat(LocalTime.parse(text).withNano(0))
                        .isEqualTo(LocalTime.of(
                                calendar.get(Calendar.HOUR_OF_DAY),
                                calendar.get(Calendar.MINUTE),
                                calendar.get(Calendar.SECOND)));
            } else {
                String full = text.length() == 10 ? text + "T00:00:00" : text;
                assertThat(Instant.parse(full.endsWith("Z") ? full : full + "Z"))
                        .isEqualTo(calendar.toInstant());
            }
        } else if (theirs instanceof Number number) {
            assertThat(ours.isNumber()).isTrue();
            assertThat(ours.decimalValue()).isEqualByComparingTo(number.toString());
        } else {
            Object value = ours.isBoolean() ? ours.booleanValue() : ours.textValue();
            assertThat(value)
                    .isEqualTo(
                            theirs instanceof byte[] bytes
                                    ? Base64.getEncoder().encodeToString(bytes)
                                    : theirs instanceof UUID ? theirs.toString() : theirs);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cust_string = 'O''Neil & Co' or (cust_string != 'a' and cust_boolean = true)",
                "cust_string like 'a%' or cust_string like '%a' or cust_string like '%a%' or cust_string like 'a'",
                "cust_string is null or cust_date is not null or externalCode in ('one')",
                "cust_int32 < -5 and cust_int64 <= 9223372036854775807 and cust_byte > 1 and cust_int16 >= 300",
                "cust_decimal > 12.50 and cust_double < 1.5 and cust_single = 2",
                "cust_date >= '0001-01-01' and cust_date < '9999-12-31T10:15:00.25'",
                "cust_instant > '2026-03-01T10:00:00+02:00' and cust_time = '08:30:00'",
                "cust_guid = '0f8fad5b-d9cb-469f-a165-70867728950e' and cust_cityNav/externalCode = 'MUC'"
            })
    void parsesOurFilters(String where) throws Exception {
        sf.tenant().requests().clear();
        sf.query("cust_Specimen").where(where).list();
        String sent =
                sf.tenant().requests().containing("$filter").get(0).query().get("$filter");
        assertThat(UriParser.parseFilter(edm, edm.getEntityType("SFOData", "cust_Specimen"), sent)
                        .getExpression()
                        .getEdmType()
                        .getName())
                .isEqualTo("Boolean");
    }
}
