package io.hcmconnect.formats.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files without titles, as payroll vendors send them. */
class VendorInputTest {
    private static final List<Field> COLUMNS =
            List.of(Field.of("id", Scalar.TEXT), Field.of("name", Scalar.TEXT), Field.of("pay", Scalar.DECIMAL));
    private static final String WIDTHS = "type=1,id=6,name=6,pay=7:impliedDecimals=3";
    private static final Map<String, String> FIXED =
            Map.of("widths", WIDTHS, "header", "H*", "trailer", "T{count:4}*", "encoding", "windows-1252");
    private static final String FILE =
            "HACME\r\nE000123Muñoz 0001234\r\nE7     Li    001250-\r\nT00020000016\r\n\u001A";
    private static final List<String> ROWS = List.of(
            "{\"id\":\"000123\",\"name\":\"Muñoz\",\"pay\":1.234}", "{\"id\":\"7\",\"name\":\"Li\",\"pay\":-1.250}");

    private static List<String> rows(String file, Map<String, String> given) {
        byte[] bytes = file.getBytes(Charset.forName(given.getOrDefault("encoding", "UTF-8")));
        InputTable table = InputTable.openUnattended(
                "pay.txt",
                () -> new ByteArrayInputStream(bytes),
                COLUMNS,
                Settings.options(InputSettings.ALL, given, new ValidationErrors()));
        try (Stream<InputRow> rows = table.rows().stream()) {
            return rows.map(row -> row.json().toString()).toList();
        }
    }

    @Test
    void readsFixedWidthBetweenAHeaderAndATrailer() {
        assertThat(rows(FILE, FIXED)).isEqualTo(ROWS);
        assertThat(rows("HACME\nT0000\n", FIXED)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            Muñoz => Muñozz => line 2: it has 21 bytes
            0001234 => 001234 => line 2: it has 19 bytes
            0001234 => 001.234 => has only digits
            T0002 => T0003 => the trailer counts 3 records, and the file has 2
            T00020000016 => E8     Wu    0000001 => without the trailer
            HACME => E8     Wu    0000001 => does not start with the header
            """)
    void refusesAFileWithAShiftedColumnOrAMissingLine(String right, String wrong, String message) {
        assertThatThrownBy(() -> rows(FILE.replace(right, wrong), FIXED)).hasMessageContaining(message);
    }

    @Test
    void widthsAreBytes() {
        Map<String, String> utf8 = Map.of("widths", "id=3,name=3,pay=2");

        assertThat(rows("007Añ12\n", utf8)).containsExactly("{\"id\":\"007\",\"name\":\"Añ\",\"pay\":12}");
        assertThatThrownBy(() -> rows("007Año12\n", utf8)).hasMessageContaining("it has 9 bytes");
        assertThatThrownBy(() -> rows("007Abñ2\n", utf8)).hasMessageContaining("name ends inside a character");
    }

    @Test
    void readsCsvWithoutTitlesInTheOrderOfItsColumns() {
        String records = "000123|Muñoz|1.234\n7|Li|(1.250)\n";

        assertThat(rows(records, Map.of("header", "false", "decimalMark", "point")))
                .isEqualTo(ROWS);
        assertThat(rows("HDR|ACME|2\n" + records, Map.of("header", "HDR,*,{count}", "decimalMark", "point")))
                .isEqualTo(ROWS);
        assertThatThrownBy(() -> rows("id,name,pay\n7,Li,1\n", Map.of("header", "false")))
                .hasMessageContaining("line 1: this is a line of titles");
        assertThatThrownBy(() -> rows("7,Li,1\n8,Wu\n", Map.of("header", "false")))
                .hasMessageContaining("line 2: the row that starts '8' has 2 cells");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"12.25-|-12.25", "(1.234,50)|-1234.50", "-1.225E+01|-12.25"})
    void readsNumbersAsLedgersPrintThem(String written, String value) {
        assertThat(rows("id;name;pay\n7;;" + written + "\n", Map.of()))
                .containsExactly("{\"id\":\"7\",\"pay\":" + value + "}");
    }
}
