package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.servers.Program;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Workbooks pass through LibreOffice Calc, in and out. */
@Tag("libreoffice")
class LibreOfficeTest extends OnAWorkbench {
    private static final String LOAD = """
            name: load
            source: {file: saved/staff.xlsx, columns: {id: text, name: text, hired: date, pay: decimal, active: boolean}, key: id}
            target: {file: got.csv}
            """;

    /** A title, IDs that only a format pads, dates, a formula, an empty row and a sum. */
    private static final String SHEET = """
            <?xml version="1.0" encoding="UTF-8"?>
            <o:document xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
                xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
                xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0" xmlns:x="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
                xmlns:s="urn:oasis:names:tc:opendocument:xmlns:style:1.0" xmlns:n="urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0"
                xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2"
                office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
            <o:automatic-styles>
              <n:number-style s:name="six"><n:number n:decimal-places="0" n:min-integer-digits="6"/></n:number-style>
              <n:date-style s:name="dmy"><n:day/><n:text>/</n:text><n:month/><n:text>/</n:text><n:year/></n:date-style>
              <s:style s:name="id" s:family="table-cell" s:data-style-name="six"/>
              <s:style s:name="day" s:family="table-cell" s:data-style-name="dmy"/>
            </o:automatic-styles>
            <o:body><o:spreadsheet><t:table t:name="Staff">
              <t:table-row>{New hires}</t:table-row>
              <t:table-row>{ID}{Name}{Hired}{Pay}{Active}</t:table-row>
              <t:table-row>
                <t:table-cell t:style-name="id" o:value-type="float" o:value="123"/>{Muñoz}
                <t:table-cell t:style-name="day" o:value-type="date" o:date-value="2026-03-04"/>
                <t:table-cell o:value-type="float" o:value="1.234"/><t:table-cell o:value-type="boolean" o:boolean-value="true"/>
              </t:table-row>
              <t:table-row><t:table-cell/></t:table-row>
              <t:table-row>{000124}{Li}{2026-01-31}<t:table-cell t:formula="of:=0.1+0.2"/>{no}</t:table-row>
              <t:table-row>{Total}<t:table-cell/><t:table-cell/><t:table-cell t:formula="of:=SUM([.D3:.D5])"/></t:table-row>
            </t:table></o:spreadsheet></o:body></o:document>
            """.replace("o:document", "office:document")
            .replaceAll("\\{(.*?)}", "<t:table-cell o:value-type='string'><x:p>$1</x:p></t:table-cell>");

    @Test
    void aWorkbookThatItSavedLoads() throws IOException, InterruptedException {
        bench.write("staff.fods", SHEET);
        convert("staff.fods", "xlsx");

        bench.run(LOAD);

        assertThat(bench.read("got.csv"))
                .isEqualTo(
                        "id,name,hired,pay,active\n000123,Muñoz,2026-03-04,1.234,true\n000124,Li,2026-01-31,0.3,false\n");
    }

    @Test
    void oursOpensThereWithItsZerosAndRunsNothing() throws IOException, InterruptedException {
        bench.write("in.csv", "id,name\n000123,=1+1\n");
        bench.run("{name: out, source: {file: in.csv, columns: [id, name]}, target: {file: ours.xlsx}}");

        convert("ours.xlsx", "csv");

        assertThat(bench.read("saved/ours.csv").lines()).containsExactly("id,name", "000123,=1+1");
    }

    private void convert(String file, String format) throws IOException, InterruptedException {
        Program.output(
                "soffice",
                "-env:UserInstallation=" + bench.file("profile").toUri(),
                "--headless",
                "--convert-to",
                format,
                "--outdir",
                bench.file("saved"),
                bench.file(file));
    }
}
