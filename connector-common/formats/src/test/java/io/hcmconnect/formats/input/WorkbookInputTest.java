package io.hcmconnect.formats.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The workbooks are spelled out as XML, so that no library's habits hide a case. */
class WorkbookInputTest {
    private static final Structure PERSON = Structure.of(
            "Person",
            List.of(
                    Field.of("id", Scalar.TEXT),
                    Field.of("pay", Scalar.DECIMAL),
                    Field.of("hired", Scalar.DATE),
                    Field.of("unit", Scalar.TEXT)));
    private static final String HEADER = row(text("id"), text("pay"), text("hired"), text("unit"));
    private static final String ANN = row(text("007"), number("1.234"));
    private static final String BOB = row(text("008"), number("0.30000000000000004"));
    private static final List<String> BOTH = List.of("{\"id\":\"007\",\"pay\":1.234}", "{\"id\":\"008\",\"pay\":0.3}");

    private String format = "dd.mm.yyyy";
    private String workbookSettings = "";
    private String merged = "";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "General | 123456789012 | 123456789012",
                "General | 1.23E+11 | 123000000000",
                "000000 | 123 | 000123",
                "000 | 12345 | 12345",
                "\"E\"0000 | 12 | E0012",
                "000\\-00\\-0000 | 12345678 | 012-34-5678",
                "[<=9999999]###\\-####;\\(###\\)\\ ###\\-#### | 2125550100 | (212) 555-0100",
                "0.00 | 1.1 | 1.10",
                "0.00 | 1.234 | 1.234",
                "#,##0 | 1234567 | 1234567",
                "[Red]0 | 7 | 7",
                "0% | 0.5 | 50%",
                "mm/dd/yy | 46106 | 2026-03-25",
                "h:mm | 0.5 | 12:00:00",
                "[h]:mm | 1.5625 | 37:30:00"
            })
    void aNumberInATextFieldIsAsShownAndLosesNoDigit(String code, String stored, String shown) throws IOException {
        format = code;

        assertThat(read(Map.of(), HEADER + row(formatted(stored)))).containsExactly("{\"id\":\"" + shown + "\"}");
    }

    @Test
    void numbersAndDatesNeedNoSettingAndHeedNone() throws IOException {
        String sheet = row(text("New hires"))
                + row()
                + HEADER
                + ANN
                + row()
                + BOB
                + row(text("9"), "<c/>", formatted("46085.75"));

        assertThat(read(Map.of("decimalMark", "comma", "dateFormat", "dd/MM/yyyy"), sheet))
                .containsExactly(BOTH.get(0), BOTH.get(1), "{\"id\":\"9\",\"hired\":\"2026-03-04\"}");
        workbookSettings = "<workbookPr date1904='1'/>";
        assertThat(read(Map.of(), sheet)).last().asString().contains("2030-03-05");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "<c><v>1.2345678901234501E+17</v></c> | more than 15 digits",
                "<c t=\"e\"><f>VLOOKUP(1,X:Y,2)</f><v>#N/A</v></c> | a spreadsheet's error",
                "<c><f>B2+1</f></c> | a formula without its result"
            })
    void refusesAValueThatIsLost(String cell, String why) {
        assertThatThrownBy(() -> read(Map.of(), HEADER + row(cell))).hasMessageContainingAll("line 2: id is", why);
    }

    @Test
    void aFormulaGivesItsResultUnlessNobodyHasCalculatedIt() throws IOException {
        String sheet = HEADER + row(text("1"), "<c><f>2*3</f><v>6</v></c>");
        assertThat(read(Map.of(), sheet)).containsExactly("{\"id\":\"1\",\"pay\":6}");

        workbookSettings = "<calcPr fullCalcOnLoad='1'/>";
        assertThatThrownBy(() -> read(Map.of(), sheet)).hasMessageContaining("a formula without its result");
    }

    @Test
    void aTotalIsNoRecord() throws IOException {
        String bySum = row(text("Sales Total"), "<c><f>SUBTOTAL(9,B2:B2)</f><v>1.234</v></c>");

        assertThat(read(Map.of(), HEADER + ANN + bySum + BOB + row(text("Total"), number("1.534"))))
                .isEqualTo(BOTH);
        assertThat(csv(Map.of(), "id,pay\n007,1.25\n008,2\nTotal:,3.25\n")).hasSize(2);
        assertThat(csv(Map.of(), "id,pay\n007,1.25\n008,2\nTotal,2\n")).hasSize(2);
    }

    @Test
    void otherSpellingsOfATotalAreNoRecordsEither() {
        String rows = "id,unit,pay\n1,A,10\n2,B,20\n";

        for (String total : List.of("Total (2),,30", "Gesamtergebnis,,30", "Grand Total,2 employees,30")) {
            assertThat(csv(Map.of(), rows + total + "\n")).as(total).hasSize(2);
        }
        for (String totals : List.of("Total EUR,,10\n", "Sales Total,,30\nGrand Total,,30\n")) {
            assertThatThrownBy(() -> csv(Map.of(), rows + totals)).hasMessageContainingAll("line 4", "'totalRow'");
            assertThat(csv(Map.of("totalRow", "true"), rows + totals)).hasSize(2);
        }
        assertThat(csv(Map.of("totalRow", "true"), "unit,pay\nSales,10\nTotal Rewards,7\n"))
                .hasSize(2);
    }

    @Test
    void aRecordCalledTotalIsNotLost() {
        String doubtful = "id,pay\n007,1.25\nTotal,99\n";

        assertThat(csv(Map.of(), "id,pay,unit\n007,5,Oil\nTotal,5,Oil\n")).hasSize(2);
        assertThatThrownBy(() -> csv(Map.of(), doubtful)).hasMessageContainingAll("line 3", "'totalRow'");
        assertThat(csv(Map.of("totalRow", "false"), doubtful)).hasSize(2);
        assertThat(csv(Map.of("totalRow", "true"), doubtful)).hasSize(1);
    }

    @Test
    void aTrailerMustBeThereAndCountRight() throws IOException {
        Map<String, String> counted = Map.of("trailer", "TRL,{count},*");

        assertThat(csv(counted, "id;pay\n1;5\n2;6\nTRL;000002;11")).hasSize(2);
        assertThat(csv(Map.of("trailer", "T{lines}"), "id,pay\n1,5\nT3\n")).hasSize(1);
        assertThat(read(counted, HEADER + ANN + BOB + row(text("TRL"), number("2"), text("x"))))
                .isEqualTo(BOTH);
        assertThatThrownBy(() -> csv(counted, "id,pay\n1,5\nTRL,2,11\n"))
                .hasMessageContaining("counts 2 records, and the file has 1");
        assertThatThrownBy(() -> csv(counted, "id,pay\n1,5\n")).hasMessageContaining("without the trailer");
        assertThatThrownBy(() -> csv(counted, "id,pay\n")).hasMessageContaining("without the trailer");
    }

    @Test
    void findsTheSheetOrAsks() throws IOException {
        assertThat(read(Map.of(), row(text("Read me")), HEADER + ANN + BOB, row(text("unit")) + row(text("Oil"))))
                .isEqualTo(BOTH);
        assertThatThrownBy(() -> read(Map.of(), HEADER + ANN, HEADER + BOB))
                .hasMessageContainingAll("'S0', 'S1'", "set 'sheet'");
        assertThat(read(Map.of("sheet", "s1"), HEADER + ANN, HEADER + BOB)).containsExactly(BOTH.get(1));
    }

    @Test
    void asksAboutHiddenRows() throws IOException {
        String sheet = HEADER + ANN + BOB.replace("<row>", "<row hidden='1'>");

        assertThatThrownBy(() -> read(Map.of(), sheet)).hasMessageContainingAll("line 3", "'hiddenRows'");
        assertThat(read(Map.of("hiddenRows", "read"), sheet)).isEqualTo(BOTH);
        assertThat(read(Map.of("hiddenRows", "skip"), sheet)).containsExactly(BOTH.get(0));
    }

    @Test
    void aMergedCellIsInEachOfItsRows() throws IOException {
        merged = "<mergeCells><mergeCell ref='D2:D3'/></mergeCells>";

        assertThat(read(Map.of(), HEADER + row(text("1"), "<c/><c/>", text("Oil")) + row(text("2")) + row(text("3"))))
                .containsExactly(
                        "{\"id\":\"1\",\"unit\":\"Oil\"}", "{\"id\":\"2\",\"unit\":\"Oil\"}", "{\"id\":\"3\"}");
    }

    @Test
    void aListOfIdsNeedsAHeadingOnlyBesideOtherColumns() throws IOException {
        format = "000000";

        assertThat(ids(row(formatted("123")) + row(text("E7")))).containsExactly("000123", "E7");
        assertThat(ids(HEADER + ANN + BOB)).containsExactly("007", "008");
        assertThatThrownBy(() -> ids(ANN + BOB)).hasMessageContaining("several columns");
    }

    @Test
    void refusesAWorkbookThatIsCutOff() throws IOException {
        byte[] whole = workbook(HEADER + ANN);

        assertThatThrownBy(() -> rows(Map.of(), Arrays.copyOf(whole, whole.length - 30)))
                .hasMessageContaining("cut off");
    }

    private List<String> ids(String sheet) throws IOException {
        return ValueList.read("ids.xlsx", new ByteArrayInputStream(workbook(sheet)), 1, Set.of("id"));
    }

    private List<String> read(Map<String, String> options, String... sheets) throws IOException {
        return rows(options, workbook(sheets));
    }

    private static List<String> csv(Map<String, String> options, String text) {
        return rows(options, text.getBytes(StandardCharsets.UTF_8));
    }

    private static List<String> rows(Map<String, String> options, byte[] file) {
        Settings settings = Settings.options(InputSettings.ALL, options, new ValidationErrors());
        return InputTable.open("staff", () -> new ByteArrayInputStream(file), PERSON, settings).rows().toList().stream()
                .map(row -> row.json().toString())
                .toList();
    }

    private static String row(String... cells) {
        return "<row>" + String.join("", cells) + "</row>";
    }

    private static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    private static String number(String stored) {
        return "<c><v>" + stored + "</v></c>";
    }

    private static String formatted(String stored) {
        return "<c s='1'><v>" + stored + "</v></c>";
    }

    private byte[] workbook(String... sheets) throws IOException {
        Map<String, String> parts = new HashMap<>();
        StringBuilder listed = new StringBuilder();
        StringBuilder links = new StringBuilder();
        for (int i = 0; i < sheets.length; i++) {
            listed.append("<sheet name='S%d' r:id='r%d'/>".formatted(i, i));
            links.append("<Relationship Id='r%d' Target='s%d.xml'/>".formatted(i, i));
            parts.put(
                    "xl/s" + i + ".xml",
                    "<worksheet><sheetData>" + sheets[i] + "</sheetData>" + merged + "</worksheet>");
        }
        parts.put(
                "[Content_Types].xml",
                "<Types><Override PartName='/xl/styles.xml' ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml'/></Types>");
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>"
                        + workbookSettings + "<sheets>" + listed + "</sheets></workbook>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        parts.put(
                "xl/styles.xml",
                "<styleSheet><numFmt numFmtId='164' formatCode='" + format.replace("<", "&lt;")
                        + "'/><cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs></styleSheet>");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
