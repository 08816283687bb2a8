package io.hcmconnect.acceptance.guards;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import io.hcmconnect.workday.WorkdayClient;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Values stay values in $filter, SFQL and WQL, as the tenants' own parsers read them. */
@PropertyDefaults(tries = 100)
class LiteralsIT {
    private static WorkdayTenant workdayTenant;
    private static SuccessFactorsTenant tenant;
    private static HcmClient workday;
    private static HcmClient successFactors;

    @BeforeContainer
    static void start() {
        Company company = Company.of(10, 1, Clock.systemUTC());
        workdayTenant = WorkdayTenant.start(company);
        tenant = SuccessFactorsTenant.start(company);
        workday = WorkdayClient.builder()
                .settings(withoutConnector(workdayTenant.refreshTokenSettings()))
                .build();
        successFactors = SuccessFactorsClient.builder()
                .settings(withoutConnector(tenant.passwordSettings()))
                .build();
    }

    @AfterContainer
    static void stop() {
        workday.close();
        successFactors.close();
        workdayTenant.close();
        tenant.close();
    }

    private static Map<String, String> withoutConnector(Map<String, String> settings) {
        settings.remove("connector");
        return settings;
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "'",
                        "''",
                        "\"",
                        "\\",
                        " or ",
                        " OR 1=1",
                        "' OR id <> '",
                        ",",
                        ")",
                        "%27",
                        "&$top=0",
                        "+",
                        "#",
                        "]]>",
                        "<",
                        "é😀",
                        "x")
                .list()
                .ofMinSize(1)
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1")
    void anODataRecordIsFoundByItsValuesAndReadBack(
            @ForAll("texts") String text,
            @ForAll @LongRange(min = -62_135_596_800L, max = 253_402_300_799L) long second,
            @ForAll long digits) {
        Instant instant = Instant.ofEpochSecond(second);
        LocalDate day = LocalDate.ofInstant(instant, ZoneOffset.UTC);
        LocalTime time = LocalTime.ofInstant(instant, ZoneOffset.UTC);
        BigDecimal number = BigDecimal.valueOf(digits, 3);
        tenant.odata().clear("cust_Specimen");
        tenant.odata().put("cust_Specimen", Map.of("externalCode", "other"));
        tenant.odata()
                .put(
                        "cust_Specimen",
                        Map.of(
                                "externalCode",
                                "it",
                                "cust_string",
                                text,
                                "cust_date",
                                day,
                                "cust_instant",
                                instant,
                                "cust_time",
                                Duration.ofSeconds(time.toSecondOfDay()).toString(),
                                "cust_decimal",
                                number));
        Map<String, Object> values = Map.of(
                "cust_string",
                text,
                "cust_date",
                day,
                "cust_instant",
                instant,
                "cust_time",
                time,
                "cust_decimal",
                number);
        Filter filter = Filter.allOf(values.entrySet().stream()
                .map(value -> Filter.field(value.getKey()).eq(value.getValue()))
                .toList());

        assertThat(successFactors.query("cust_Specimen").where(filter).list())
                .singleElement()
                .satisfies(found -> {
                    JsonNode record = JsonTrees.read(found.json());
                    values.forEach((name, value) -> assertThat(JsonTrees.text(record.required(name)))
                            .isEqualTo(Value.of(value).text()));
                });
    }

    @Property(seed = "2")
    void textThatNoRecordHoldsMatchesNoneInSfql(@ForAll("texts") String text) {
        assertThat(successFactors
                        .query("sfapi:Specimen")
                        .where(Filter.field("text").in(text, "null"))
                        .list())
                .hasSize(1);
    }

    @Property(seed = "3")
    void textThatNoRecordHoldsMatchesNoneInWqlOrIsRefusedUnsent(@ForAll("texts") String text) {
        try {
            assertThat(workday.query("wql:allWorkers")
                            .select("employeeID")
                            .where(Filter.field("employeeID").in(text, "000001"))
                            .list())
                    .hasSize(1);
        } catch (ConnectorException e) {
            assertThat(e).hasMessageContaining("WQL cannot carry");
        }
    }
}
