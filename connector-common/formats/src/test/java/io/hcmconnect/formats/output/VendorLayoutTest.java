package io.hcmconnect.formats.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.table.ControlRecord;
import io.hcmconnect.engine.table.CsvDialect;
import io.hcmconnect.engine.table.CsvDialect.Quoting;
import io.hcmconnect.engine.table.FieldFormat;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.engine.table.Sections;
import io.hcmconnect.engine.table.TextEncoding;
import io.hcmconnect.engine.table.TextEncoding.LineEnding;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class VendorLayoutTest {
    private static final Structure SHAPE =
            Structure.of("", List.of(Field.of("name", Scalar.TEXT), Field.of("pay", Scalar.DECIMAL)));
    private static final List<String> SELECT = List.of("name", "pay");
    private static final Layout CSV = Layout.of(Format.CSV).withTitles(false);
    private static final Layout FIXED = Layout.of(Format.FIXED)
            .withField("name", FieldFormat.ofWidth(6))
            .withField("pay", FieldFormat.ofWidth(6).withPad('0').withImpliedDecimals(2));

    private static byte[] bytes(Layout layout, String name, String pay) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RecordWriter writer = RecordWriter.open(layout, SHAPE, SELECT, out)) {
            writer.write(
                    JsonTrees.write(JsonTrees.object().put("name", name).set("pay", JsonTrees.read(Json.of(pay)))));
            writer.finish();
        }
        return out.toByteArray();
    }

    private static String text(Layout layout, String name, String pay) {
        return new String(bytes(layout, name, pay), layout.text().charset());
    }

    private static Layout in(String charset, Layout layout) {
        return layout.withText(TextEncoding.of(Charset.forName(charset), LineEnding.LF));
    }

    private static Layout lenient(String charset) {
        return in(charset, FIXED)
                .withField("name", FieldFormat.ofWidth(6).withCut(true).withFold(true));
    }

    private static void assertBadRecord(Layout layout, String name, String pay, String reason) {
        assertThatThrownBy(() -> bytes(layout, name, pay))
                .hasMessageContaining(reason)
                .isInstanceOfSatisfying(
                        ConnectorException.class, e -> assertThat(e.kind()).isEqualTo(ConnectorException.Kind.RECORD));
    }

    @Test
    void widthsAreBytesOfTheEncoding() {
        assertThat(text(FIXED, "Muñoz", "12.5")).isEqualTo("Muñoz001250\n");
        assertThat(text(in("windows-1252", FIXED), "Muñoz", "-12.5")).isEqualTo("Muñoz -01250\n");
        assertThat(text(in("windows-1252", FIXED), "Mun\u0303oz", "0")).isEqualTo("Muñoz 000000\n");
        assertThat(text(in("Shift_JIS", FIXED), "山田", "null")).isEqualTo("山田        \n");
    }

    @Test
    void whatDoesNotFitIsABadRecord() {
        assertBadRecord(FIXED, "Muñoza", "1", "'name' takes 7 bytes, and its width is 6");
        assertBadRecord(FIXED, "A", "10000", "'pay' takes 7 bytes");
        assertBadRecord(FIXED, "A", "1.005", "more than 2 decimals");
        assertBadRecord(FIXED, "A", "\"1,50\"", "not a number");
        assertBadRecord(FIXED, "A\nB", "1", "line break");
        assertBadRecord(in("windows-1252", CSV), "Łucja", "1", "U+0141, which windows-1252 lacks. Set fold");
        assertBadRecord(in("Shift_JIS", CSV), "¥", "1", "U+00A5");
        assertBadRecord(lenient("windows-1252"), "山田", "1", "U+5C71");
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1252, Łuñoz Jr, 'Luñoz '",
        "US-ASCII, Straße, Strass",
        "US-ASCII, Þór, 'Thor  '",
        "UTF-8, Annaé𠮷, Annaé",
        "UTF-8, Anna𠮷, 'Anna  '",
        "UTF-8, Annae\u0301, 'Anna  '"
    })
    void foldsOnlyWhatIsLackingAndCutsBetweenCharacters(String charset, String name, String expected) {
        assertThat(text(lenient(charset), name, "1")).isEqualTo(expected + "000100\n");
    }

    @Test
    void aNumberIsNeverCut() {
        assertBadRecord(FIXED.withField("pay", FieldFormat.ofWidth(2).withCut(true)), "Ann", "412.5", "never cut");
    }

    @Property(tries = 300, seed = "1")
    void noTextShiftsAColumn(@ForAll String name) {
        byte[] line = bytes(lenient("UTF-8"), name, "1");

        assertThat(new String(line, 6, line.length - 6, StandardCharsets.UTF_8)).isEqualTo("000100\n");
        assertThat(new String(line, StandardCharsets.UTF_8)).hasLineCount(1);
    }

    @Test
    void aLayoutThatCannotWorkIsRefusedAtOnce() {
        assertThatThrownBy(() -> bytes(Layout.of(Format.FIXED), "A", "1")).hasMessageContaining("for: name, pay");
        assertThatThrownBy(() -> bytes(FIXED.withField("nmae", FieldFormat.PLAIN), "A", "1"))
                .hasMessageContaining("Did you mean 'name'?");
        assertThatThrownBy(() -> bytes(in("UTF-16", FIXED), "A", "1")).hasMessageContaining("one byte");
        assertThatThrownBy(() -> bytes(in("ISO-8859-1", Layout.of(Format.JSONL)), "A", "1"))
                .hasMessageContaining("choice of encoding");
    }

    @Test
    void quotesAsAsked() {
        assertThat(text(CSV.withCsv(CsvDialect.DEFAULT.withQuoting(Quoting.ALWAYS)), "a\"b", "null"))
                .isEqualTo("\"a\"\"b\",\"\"\n");
        assertThat(text(CSV.withCsv(CsvDialect.DEFAULT.withQuoting(Quoting.TEXT)), "007", "1.50"))
                .isEqualTo("\"007\",1.50\n");
        CsvDialect escaping = new CsvDialect('|', Quoting.NEEDED, '\'', Optional.of('\\'), CsvDialect.Formulas.REFUSE);
        assertThat(text(CSV.withCsv(escaping), "O'Neil\\", "1")).isEqualTo("'O\\'Neil\\\\'|1\n");
        assertThat(text(CSV.withCsv(escaping.withQuoting(Quoting.NEVER)), "a|b", "1"))
                .isEqualTo("a\\|b|1\n");

        Layout bare = CSV.withCsv(CsvDialect.DEFAULT.withQuoting(Quoting.NEVER));
        assertThat(text(bare, "5\" disk", "1")).isEqualTo("5\" disk,1\n");
        assertBadRecord(bare, "Doe, Jo", "1", "without quoting");
        assertBadRecord(bare, "\"=1+1\"", "1", "starts with a quote");
    }

    @Test
    void aFileHasOneByteOrderMarkAtMost() {
        Layout marked = CSV.withText(new TextEncoding(StandardCharsets.UTF_8, LineEnding.CRLF, true, false));

        assertThat(text(marked, "A", "1")).isEqualTo("\uFEFFA,1\r\n");
        assertThat(bytes(in("UTF-16", Layout.of(Format.CSV)), "A", "1"))
                .isEqualTo("name,pay\nA,1\n".getBytes(StandardCharsets.UTF_16));
    }

    @ParameterizedTest
    @ValueSource(strings = {"@Home Advisor", "-none-", "+ Bonus & Overtime", "'=quoted", "-12.50"})
    void wordsAfterASignAreWrittenAsTheyAre(String value) {
        assertThat(text(CSV, value, "1")).isEqualTo(value + ",1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "=Name", "@SUM(A1)", "+A1", "-2+3", "-2+3+cmd|x!A0", " =1", "\t=1", "@a\n(1)"})
    void aFormulaIsNeitherWrittenNorAlteredUnasked(String formula) {
        assertBadRecord(CSV, formula, "1", "would run as a formula");
        assertThat(text(CSV.withFormulaGuard(false), formula, "1"))
                .contains(formula)
                .doesNotContain("'");
    }

    @Test
    void aHeaderMayShowTotalsAndARefusedRecordIsInNone() {
        ControlRecord totals = new ControlRecord(
                List.of("pay"),
                all -> JsonTrees.write(JsonTrees.object()
                        .put("count", all.count())
                        .put("lines", all.lines())
                        .put("sum", all.sums().get("pay"))));
        Layout layout = CSV.withSections(new Sections(Optional.of(totals), true, false, Optional.of(totals)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RecordWriter writer = RecordWriter.open(layout, SHAPE, SELECT, out)) {
            writer.write(Json.of("{\"name\":\"A\",\"pay\":0.10}"));
            assertThatThrownBy(() -> writer.write(Json.of("{\"name\":\"=B\",\"pay\":5}")))
                    .hasMessageContaining("formula");
            assertThatThrownBy(() -> writer.write(Json.of("{\"pay\":\"n/a\"}"))).hasMessageContaining("is summed");
            writer.write(Json.of("{\"name\":\"C\",\"pay\":0.20}"));
            writer.finish();
        }

        assertThat(out).hasToString("2,5,0.30\nname,pay\nA,0.10\nC,0.20\n2,5,0.30\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"000123", "=1+1", " margins ", "two\nlines", "𠮷田 <&>"})
    void aWorkbookHoldsTextAsItIs(String value) throws Exception {
        NodeList cells = sheet(bytes(Layout.of(Format.XLSX), value, "1.50")).getElementsByTagName("c");

        assertThat(IntStream.range(0, cells.getLength()).mapToObj(index -> (Element) cells.item(index)))
                .allMatch(cell -> cell.getAttribute("t").equals("inlineStr"))
                .map(Element::getTextContent)
                .containsExactly("name", "pay", value, "1.50");
    }

    @Test
    void aWorkbookRefusesWhatItWouldLose() {
        assertBadRecord(Layout.of(Format.XLSX), "a\u0001", "1", "control character");
        assertBadRecord(Layout.of(Format.XLSX), "a".repeat(32_768), "1", "32,767");
    }

    @Test
    void xmlCarriesWhatItsEncodingLacksAsReferences() throws Exception {
        byte[] xml = bytes(in("ISO-8859-1", Layout.of(Format.XML)), "Łuñ𠮷&", "1");

        assertThat(new String(xml, StandardCharsets.ISO_8859_1)).contains("&#321;uñ&#134071;&amp;");
        assertThat(parse(xml).getElementsByTagName("name").item(0).getTextContent())
                .isEqualTo("Łuñ𠮷&");
    }

    private static Element sheet(byte[] workbook) throws Exception {
        Path file = Files.write(Files.createTempFile("workbook", ".xlsx"), workbook);
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return parse(
                    zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")).readAllBytes());
        } finally {
            Files.delete(file);
        }
    }

    private static Element parse(byte[] xml) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml))
                .getDocumentElement();
    }
}
