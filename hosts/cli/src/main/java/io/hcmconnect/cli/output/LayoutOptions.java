package io.hcmconnect.cli.output;

import io.hcmconnect.engine.table.CsvDialect;
import io.hcmconnect.engine.table.FieldFormat;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.engine.table.TextEncoding;
import io.hcmconnect.engine.table.XmlNames;
import io.hcmconnect.formats.input.WidthList;
import io.hcmconnect.spi.ConnectorException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that lay a file out as its receiver specifies. */
final class LayoutOptions {
    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            order = 54,
            description = "Between CSV cells: a character, or tab. Default: a comma.")
    private String delimiter = ",";

    @Option(
            names = "--quoting",
            paramLabel = "WHEN",
            order = 55,
            description = "Which CSV cells get quotes: needed (the default), always, text or never.")
    private CsvDialect.Quoting quoting = CsvDialect.Quoting.NEEDED;

    @Option(
            names = "--formula-guard",
            negatable = true,
            order = 56,
            description =
                    "Whether CSV text that a spreadsheet would run gets an apostrophe. Default: such text is an error.")
    private @Nullable Boolean guardFormulas;

    @Option(names = "--no-header", order = 57, description = "Leave out the line of column names.")
    private boolean untitled;

    @Option(
            names = "--widths",
            paramLabel = "LIST",
            order = 58,
            description = "In bytes, for each column: id=10,name=30:cut:fold,pay=11:pad=0.")
    private String widths = "";

    @Option(
            names = "--output-encoding",
            paramLabel = "NAME",
            order = 59,
            description = "Such as windows-1252. Default: UTF-8.")
    private String encoding = "UTF-8";

    @Option(
            names = "--line-ending",
            paramLabel = "END",
            order = 59,
            description = "lf (the default), crlf, cr or none.")
    private TextEncoding.LineEnding lineEnding = TextEncoding.LineEnding.LF;

    @Option(names = "--fold", order = 59, description = "Write a letter that the encoding lacks without its accent.")
    private boolean folds;

    @Option(
            names = "--xml-names",
            paramLabel = "ROOT/ITEM",
            order = 59,
            description = "The elements around all records and each. A field selected as \"@id\" is then an attribute.")
    private @Nullable String xmlNames;

    Layout layout(Format format) {
        Layout layout = Layout.of(format)
                .withCsv(CsvDialect.DEFAULT.withDelimiter(delimiter()).withQuoting(quoting))
                .withText(new TextEncoding(TextEncoding.charset(encoding), lineEnding, false, folds))
                .withTitles(!untitled);
        if (guardFormulas != null) {
            layout = layout.withFormulaGuard(guardFormulas);
        }
        if (xmlNames != null) {
            String[] names = xmlNames.split("/", -1);
            if (names.length != 2) {
                throw ConnectorException.invalid("--xml-names takes two names, such as Employees/Employee.");
            }
            layout = layout.withXml(new XmlNames(names[0], names[1], ""));
        }
        for (Map.Entry<String, FieldFormat> field :
                WidthList.parse("--widths", widths).entrySet()) {
            layout = layout.withField(field.getKey(), field.getValue());
        }
        return layout;
    }

    private char delimiter() {
        if (delimiter.equalsIgnoreCase("tab") || delimiter.equals("\\t")) {
            return '\t';
        } else if (delimiter.length() != 1) {
            throw ConnectorException.invalid("--delimiter takes one character, or 'tab'.");
        }
        return delimiter.charAt(0);
    }
}
