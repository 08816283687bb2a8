package io.hcmconnect.flows.definition;

import io.hcmconnect.engine.table.ArrayHandling;
import io.hcmconnect.engine.table.CsvDialect;
import io.hcmconnect.engine.table.FieldFormat;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.engine.table.TextEncoding;
import io.hcmconnect.engine.table.XmlNames;
import io.hcmconnect.flows.definition.TargetSpec.FileFormat;
import io.hcmconnect.formats.input.WidthList;
import io.hcmconnect.formats.yaml.YamlNode;
import io.hcmconnect.spi.ConnectorException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads a file target's layout. A key that the format has no use for is not asked for, and so is refused. */
final class LayoutReader {
    private static final Set<String> FIELD_KEYS = Set.of("width", "align", "pad", "cut", "fold", "impliedDecimals");

    private final YamlSection target;
    private final Map<String, Located> widths = new LinkedHashMap<>();
    private Layout layout;

    private LayoutReader(YamlSection target, Format format) {
        this.target = target;
        this.layout = Layout.of(format);
    }

    static LayoutSpec read(YamlSection target, FileFormat format) {
        boolean isArray = format == FileFormat.JSON;
        LayoutReader reader = new LayoutReader(target, isArray ? Format.JSONL : Format.valueOf(format.name()));
        reader.cells();
        if (isArray) {
            return new LayoutSpec(reader.layout, Optional.empty(), Optional.empty(), Map.of());
        }
        return reader.lines();
    }

    private void cells() {
        layout =
                layout.withRepeats(target.choice("repeats", ArrayHandling.class).orElse(ArrayHandling.ERROR));
        if (target.has("guardFormulas")) {
            layout = layout.withFormulaGuard(target.flag("guardFormulas", true));
        }
        layout = target.parsed("separator", text -> layout.withDelimiter(character(text)))
                .orElse(layout);
        if (layout.format() == Format.CSV) {
            CsvDialect csv = layout.csv();
            CsvDialect.Quoting quoting =
                    target.choice("quoting", CsvDialect.Quoting.class).orElse(csv.quoting());
            char quote = target.parsed("quote", LayoutReader::character).orElse(csv.quote());
            Optional<Character> escape = target.parsed("escape", LayoutReader::character);
            attempt(
                    "quote",
                    () -> layout.withCsv(new CsvDialect(csv.delimiter(), quoting, quote, escape, csv.formulas())));
        }
    }

    private LayoutSpec lines() {
        Format format = layout.format();
        if (format != Format.XLSX) {
            encoding();
        }
        if (format.hasColumns()) {
            target.section("widths").ifPresent(section -> widths(section, ""));
        } else if (format == Format.XML) {
            xmlNames();
        }
        Optional<MapSpec.Group> header = Optional.empty();
        if (target.hasSection("header")) {
            header = target.section("header").map(Steps::group);
            layout = layout.withTitles(format.hasColumns() && target.flag("titles", false));
        } else if (target.has("header")) {
            layout = layout.withTitles(target.flag("header", true));
            if (layout.sections().titles() && !layout.hasTitles()) {
                target.errors().add(target.placeOf("header"), "this format has no titles. Give the header's fields.");
            }
        }
        return new LayoutSpec(layout, header, target.section("trailer").map(Steps::group), widths);
    }

    private void encoding() {
        Charset charset = target.parsed("encoding", TextEncoding::charset).orElse(StandardCharsets.UTF_8);
        TextEncoding.LineEnding ending =
                target.choice("lineEnding", TextEncoding.LineEnding.class).orElse(TextEncoding.LineEnding.LF);
        boolean marked = target.flag("byteOrderMark", false);
        boolean folds = layout.format().hasColumns() && target.flag("fold", false);
        attempt("encoding", () -> layout.withText(new TextEncoding(charset, ending, marked, folds)));
    }

    private void xmlNames() {
        Optional<String> element = target.text("element").map(Located::text);
        Optional<String> item = target.text("item").map(Located::text);
        Optional<String> namespace = target.text("namespace").map(Located::text);
        if (element.or(() -> item).or(() -> namespace).isPresent()) {
            attempt(
                    "element",
                    () -> layout.withXml(new XmlNames(
                            element.orElse(XmlNames.DEFAULT.element()),
                            item.orElse(XmlNames.DEFAULT.item()),
                            namespace.orElse(""))));
        }
    }

    /** A section is a field's if it has a field's keys. Otherwise it holds the widths of one record type. */
    private void widths(YamlSection section, String recordType) {
        for (String name : section.keys()) {
            Optional<YamlSection> inner = section.hasSection(name) ? section.section(name) : Optional.empty();
            if (recordType.isEmpty()
                    && inner.filter(keys -> keys.keys().stream().noneMatch(FIELD_KEYS::contains))
                            .isPresent()) {
                widths(inner.get(), name + "/");
                continue;
            }
            widths.put(recordType + name, section.placeOf(name));
            layout = layout.withField(recordType + name, field(section, name));
        }
    }

    /** A source's widths, in the text that its reader takes. Nothing if there is a mistake, which is noted. */
    static Optional<String> widthList(YamlSection section) {
        Map<String, FieldFormat> fields = new LinkedHashMap<>();
        section.keys().forEach(name -> fields.put(name, field(section, name)));
        return section.errors().attempt(section.place(), any -> {
            String list = WidthList.of(fields);
            WidthList.parse("'widths'", list);
            return list;
        });
    }

    private static FieldFormat field(YamlSection widths, String name) {
        Optional<FieldFormat> field = widths.hasSection(name)
                ? widths.errors()
                        .attempt(
                                widths.placeOf(name),
                                any -> field(widths.section(name).orElseThrow()))
                : widths.parsed(name, text -> FieldFormat.ofWidth(number(text)));
        return field.orElse(FieldFormat.ofWidth(1));
    }

    private static FieldFormat field(YamlSection keys) {
        FieldFormat field =
                keys.parsed("width", text -> FieldFormat.ofWidth(number(text))).orElse(FieldFormat.PLAIN);
        // Here a single space is a value, although other keys treat blank text as absent.
        if (!(keys.node("pad").orElse(null) instanceof YamlNode.Text pad
                && pad.text().equals(" "))) {
            field = keys.parsed("pad", LayoutReader::character)
                    .map(field::withPad)
                    .orElse(field);
        }
        field = keys.choice("align", FieldFormat.Align.class)
                .map(field::withAlign)
                .orElse(field);
        field = field.withCut(keys.flag("cut", false)).withFold(keys.flag("fold", false));
        Optional<Integer> decimals = keys.parsed("impliedDecimals", LayoutReader::number);
        keys.refuseOtherKeys();
        return decimals.map(field::withImpliedDecimals).orElse(field);
    }

    private void attempt(String key, Supplier<Layout> edit) {
        layout = target.errors().attempt(target.placeOf(key), any -> edit.get()).orElse(layout);
    }

    private static int number(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw ConnectorException.invalid("write a whole number.");
        }
        return Integer.parseInt(text);
    }

    private static char character(String text) {
        if (text.length() != 1 && !text.equalsIgnoreCase("tab")) {
            throw ConnectorException.invalid("write one character, or tab.");
        }
        return text.length() == 1 ? text.charAt(0) : '\t';
    }
}
