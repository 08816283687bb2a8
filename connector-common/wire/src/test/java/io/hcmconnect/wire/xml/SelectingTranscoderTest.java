package io.hcmconnect.wire.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.Projection;
import io.hcmconnect.engine.path.Selection;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Selecting while transcoding gives what selecting afterwards gives. */
class SelectingTranscoderTest {
    private static final List<String> ELEMENTS = List.of("one", "many", "self", "selves", "value", "unknown");
    private static final List<String> ID_TYPES = List.of("WID", "one", "a/b");
    private static final List<String> STEPS = Stream.of(ELEMENTS, ELEMENTS, ID_TYPES, List.of("@one", "@self", "#text"))
            .flatMap(List::stream)
            .toList();
    private static final List<String> TEXTS = List.of("", "", " ", "1", "2", "é");
    private static final Structure RECORD = Structure.lazy("Record", SelectingTranscoderTest::fields);
    private static final Transcoder WHOLE = Transcoder.of(RECORD, XmlDialect.PLAIN.withKeyedChildren("ID", "type"))
            .keyedBy(List.of("self/WID"))
            .capturing(List.of("selves/one", "unknown/value"));

    private static List<Field> fields() {
        return List.of(
                Field.of("one", Scalar.INTEGER),
                Field.of("many", Scalar.TEXT, Field.Trait.REPEATED),
                Field.of("self", RECORD),
                Field.of("selves", RECORD, Field.Trait.REPEATED));
    }

    @Property(tries = 1500, seed = "1")
    void givesTheSameValuesKeysAndFlaws(@ForAll long seed) {
        Random random = new Random(seed);
        boolean flawed = random.nextInt(3) == 0;
        String page = "<page xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'>" + element("r", 0, flawed, random)
                + element("r", 0, flawed, random) + "</page>";
        List<Selection> selections = IntStream.rangeClosed(0, random.nextInt(4))
                .mapToObj(number -> new Selection(FieldPath.parse(path(true, random)), Optional.empty()))
                .toList();
        Transcoder selective = WHOLE.selecting(selections.stream()
                .flatMap(selection -> selection.path().needs().stream())
                .toList());
        Projection projection = new Projection(Structure.EMPTY, selections, false);
        int piece = 1 + random.nextInt(60);

        assertThat(selected(page, piece, selective, projection)).isEqualTo(selected(page, piece, WHOLE, projection));
    }

    @Example
    void leavesOutWhatNothingNeeds() {
        String record = "<r><self><ID type='WID'>7</ID><one>1</one></self><selves><many>a</many></selves>"
                + "<many>b</many><one>2</one></r>";

        TranscodedRecord read = WHOLE.selecting(List.of("one")).read(XmlReader.open(inPieces(record, 1000)));

        assertThat(read.json()).hasToString("{\"self\":{\"WID\":\"7\"},\"selves\":[{}],\"one\":2}");
    }

    @Example
    void refusesADialectWithOldValues() {
        XmlDialect dialect = XmlDialect.PLAIN.withOldValues(new XmlDialect.OldValues("was", "_old", "before"));

        assertThatIllegalStateException()
                .isThrownBy(() -> Transcoder.of(RECORD, dialect).selecting(List.of("one")));
    }

    private static List<Object> selected(String page, int piece, Transcoder transcoder, Projection projection) {
        List<Object> results = new ArrayList<>();
        XmlReader xml = XmlReader.open(inPieces(page, piece));
        while (xml.nextChild()) {
            TranscodedRecord record = transcoder.read(xml);
            results.add(JsonTrees.write(projection.apply(projection.read(record.json()))));
            results.addAll(List.of(record.key(), record.captured(), record.flaw()));
        }
        return results;
    }

    /** With small pieces, an illegal character can come in sight at any point of an element that is being skipped. */
    private static InputStream inPieces(String xml, int piece) {
        return new ByteArrayInputStream(xml.getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, piece));
            }
        };
    }

    private static String element(String name, int depth, boolean flawed, Random random) {
        StringBuilder xml = new StringBuilder("<" + name);
        if (random.nextInt(4) == 0) {
            xml.append(" %s='%s'".formatted(any(ELEMENTS, random), text(flawed, random)));
        }
        xml.append(random.nextInt(10) == 0 ? " xsi:nil='true'>" : ">").append(text(flawed, random));
        for (int left = depth == 3 ? 0 : random.nextInt(7 - depth); left > 0; left--) {
            xml.append(
                    random.nextInt(5) == 0
                            ? "<ID type='%s'>%s</ID>".formatted(any(ID_TYPES, random), text(flawed, random))
                            : element(any(ELEMENTS, random), depth + 1, flawed, random));
            xml.append(random.nextInt(5) == 0 ? text(flawed, random) : "");
        }
        return xml + "</" + name + ">";
    }

    private static String text(boolean flawed, Random random) {
        return flawed && random.nextInt(40) == 0 ? "a\u000Bb" : any(TEXTS, random);
    }

    private static String path(boolean chooses, Random random) {
        String steps = IntStream.rangeClosed(0, random.nextInt(chooses ? 3 : 2))
                .mapToObj(depth -> step(random) + (chooses ? choice(random) : ""))
                .collect(Collectors.joining("/"));
        return steps.endsWith("]") || random.nextInt(4) > 0 ? steps : steps + "|" + step(random);
    }

    private static String step(Random random) {
        return '"' + any(STEPS, random) + '"';
    }

    private static String choice(Random random) {
        return switch (random.nextInt(10)) {
            case 0 -> "[last()]";
            case 1, 2 -> "[" + path(false, random) + any(List.of("", "=1", "=null"), random) + "]";
            default -> "";
        };
    }

    private static String any(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
