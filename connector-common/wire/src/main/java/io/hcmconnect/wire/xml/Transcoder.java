package io.hcmconnect.wire.xml;

import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.RecordKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    /** The most fields in one element. Repeats in a row count once. {@link XmlReader} limits bytes and depth. */
    static final int MAX_FIELDS = 50_000;

    private final MemberPlan root;
    private final List<String> keys;
    private final Set<String> paths;
    private final @Nullable List<String> selected;
    private final WantedPaths wanted;

    private Transcoder(MemberPlan root, List<String> keys, Stream<String> captured, @Nullable List<String> selected) {
        this.selected = selected;
        this.root = root;
        this.keys = List.copyOf(keys);
        paths = Stream.concat(keys.stream(), captured).collect(Collectors.toUnmodifiableSet());
        wanted = WantedPaths.of(selected, paths);
    }

    /** @param record {@link Structure#EMPTY} where there is no schema */
    public static Transcoder of(Structure record, XmlDialect dialect) {
        return new Transcoder(TranscodingPlan.root(record, dialect), List.of(), Stream.empty(), null);
    }

    /** One that makes each record's key of the values at these paths: JSON names with slashes between them. */
    public Transcoder keyedBy(List<String> keyPaths) {
        return new Transcoder(root, keyPaths, paths.stream(), selected);
    }

    /** One that also captures the values at these paths, so that the caller need not parse the JSON. */
    public Transcoder capturing(List<String> more) {
        return new Transcoder(root, keys, Stream.concat(paths.stream(), more.stream()), selected);
    }

    /**
     * One that may leave out whatever is not on or below these paths, the keys and the captured paths. At those paths, a
     * record is the same as a whole one, and so is its flaw.
     *
     * @throws IllegalStateException if the dialect has old values, which change their siblings
     */
    public Transcoder selecting(List<String> needed) {
        if (root.shape.dialect().oldValues().isPresent()) {
            throw new IllegalStateException("Records with old values are read whole.");
        }
        return new Transcoder(root, keys, paths.stream(), List.copyOf(needed));
    }

    /** Reads the element whose start the reader is on, as an object, and leaves the reader on its end. */
    public TranscodedRecord read(XmlReader xml) {
        Map<String, List<String>> captured = new HashMap<>();
        for (String path : paths) {
            captured.put(path, new ArrayList<>());
        }
        try {
            RecordCopier copier = xml.copier();
            Json json = copier.copy(root, wanted, captured);
            return new TranscodedRecord(json, key(captured), captured, copier.flaw());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<String> key(Map<String, List<String>> captured) {
        List<String> parts = new ArrayList<>();
        for (String path : keys) {
            List<String> values = captured.getOrDefault(path, List.of());
            if (values.isEmpty()) {
                return Optional.empty();
            }
            parts.add(values.get(0));
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(RecordKey.join(parts));
    }
}
