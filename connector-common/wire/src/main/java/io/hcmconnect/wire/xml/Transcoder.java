package io.hcmconnect.wire.xml;

import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.RecordKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns XML elements into JSON records, shaped and typed by a {@link Structure}. Thread-safe. It learns its plan as
 * it goes, so keep one for as long as the schema.
 *
 * <ul>
 *   <li>A field that may repeat is always an array. Any other name is an array if it does repeat.
 *   <li>A value that does not fit its type stays text. What the schema does not know is kept, as text or an object.
 *   <li>Nil is null. Other {@code xsi:} attributes are dropped.
 *   <li>Attributes are plain keys; one that has the name of a child element is {@code @name}.
 *   <li>Text beside attributes or children is {@code value}, typed by the structure's field of that name. It is
 *       {@code #text} if an attribute or child is called {@code value}.
 * </ul>
 */
public final class Transcoder {
    /** The most elements and attributes in one record. {@link XmlReader} limits its bytes and depth. */
    public static final int MAX_VALUES = 1_000_000;

    private final Slot root;
    private final Dialect dialect;
    private final List<String> keys;
    private final Map<String, List<String>> paths = new HashMap<>();

    private Transcoder(Slot root, Dialect dialect, List<String> keys, Collection<String> captured) {
        this.root = root;
        this.dialect = dialect;
        this.keys = List.copyOf(keys);
        Stream.concat(keys.stream(), captured.stream()).forEach(path -> paths.put(path, List.of(path.split("/"))));
    }

    /** @param record {@link Structure#EMPTY} where there is no schema */
    public static Transcoder of(Structure record, Dialect dialect) {
        return new Transcoder(Shape.root(record), dialect, List.of(), List.of());
    }

    /** One that makes each record's key of the values at these paths: JSON names with slashes between them. */
    public Transcoder keyedBy(List<String> keyPaths) {
        return new Transcoder(root, dialect, keyPaths, paths.keySet());
    }

    /** One that also captures the values at these paths, so that the caller need not parse the JSON. */
    public Transcoder capturing(List<String> more) {
        return new Transcoder(
                root,
                dialect,
                keys,
                Stream.concat(paths.keySet().stream(), more.stream()).toList());
    }

    /** Reads the element whose start the reader is on, as an object, and leaves the reader on its end. */
    public Transcoded read(XmlReader xml) {
        Node record = new RecordReader(xml, dialect).read(root);
        if (dialect.previousValues()) {
            PreviousValues.gather(record);
        }
        List<String> flaws = new ArrayList<>();
        if (xml.input().hasStandIns()) {
            restore(record, "", flaws);
        }
        Map<String, List<String>> captured = new HashMap<>();
        paths.forEach(
                (path, steps) -> capture(record, steps, captured.computeIfAbsent(path, none -> new ArrayList<>())));
        return new Transcoded(
                RecordWriter.write(record),
                key(captured),
                captured,
                flaws.stream().findFirst());
    }

    private Optional<String> key(Map<String, List<String>> captured) {
        List<String> parts = new ArrayList<>();
        for (String path : keys) {
            List<String> values = captured.getOrDefault(path, List.of());
            if (values.isEmpty() || values.get(0).isEmpty()) {
                return Optional.empty();
            }
            parts.add(values.get(0));
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(RecordKey.join(parts));
    }

    private static void capture(Node node, List<String> steps, List<String> found) {
        Node member = steps.isEmpty() ? null : node.member(steps.get(0));
        if (member == null && node.text != null && (steps.isEmpty() || steps.equals(List.of("value")))) {
            found.add(Objects.requireNonNullElse(Scalars.spell(node.slot.scalar, node.text), node.text));
        }
        for (; member != null; member = member.nextRepeat) {
            capture(member, steps.subList(1, steps.size()), found);
        }
    }

    /** Puts back the illegal characters, and notes where they were. */
    private static void restore(Node node, String path, List<String> flaws) {
        String text = Objects.toString(node.text, "");
        XmlText.firstIllegal(text)
                .or(() -> XmlText.firstIllegal(node.slot.name))
                .ifPresent(character -> {
                    flaws.add((path.isEmpty() ? "The record" : "The field " + path) + " holds " + character
                            + ", which XML forbids.");
                    node.text = XmlText.restore(text);
                });
        for (Node member : node.members()) {
            for (Node repeat = member; repeat != null; repeat = repeat.nextRepeat) {
                restore(repeat, (path.isEmpty() ? "" : path + "/") + member.slot.name, flaws);
            }
        }
    }
}
