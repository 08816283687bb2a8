package io.hcmconnect.flows.destination;

import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.Selection;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.engine.table.Sections;
import io.hcmconnect.engine.table.XmlNames;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.LayoutSpec;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.MapSpec;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.metadata.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a file's layout against the rows that it will hold, and names the line of each mistake. */
final class FileLayoutBinder {
    private static final String RECORD = "record";

    private final TargetSpec.File target;
    private final LayoutSpec spec;
    private final Destinations.Input input;
    private final Destinations destinations;
    private final FlowErrors errors;
    private final boolean recordTypes;

    FileLayoutBinder(TargetSpec.File target, Destinations.Input input, Destinations destinations) {
        this.target = target;
        this.spec = target.layout();
        this.input = input;
        this.destinations = destinations;
        this.errors = destinations.errors();
        this.recordTypes = spec.layout().format().hasColumns()
                && fieldsOf(input.maps()).anyMatch(field -> field.getValue() instanceof MapSpec.RecordType);
    }

    /** Empty if the flow has a mistake, which is added to its errors. */
    Optional<FileLayout> bind() {
        Structure shape = input.maps().isEmpty() ? input.shape() : shape(input.maps(), input.shape(), recordTypes);
        ControlRecords controls = new ControlRecords(shape, destinations);
        Layout layout = withXmlNames(spec.layout())
                .withSections(new Sections(
                        spec.header().map(controls::compile),
                        spec.layout().sections().titles(),
                        recordTypes,
                        spec.trailer().map(controls::compile)));
        if (recordTypes) {
            checkRecordTypes();
        }
        if (!input.maps().isEmpty() || errors.isEmpty()) {
            checkWidths(layout, shape);
        }
        List<String> columns = input.maps().isEmpty()
                ? selected(shape)
                : shape.fields().stream()
                        .map(field -> new FieldPath.Step(field.name(), List.of()).toString())
                        .toList();
        // What has been noted would be found once more, without its line.
        return Optional.of(target.path())
                .filter(any -> errors.isEmpty())
                .flatMap(place -> errors.attempt(
                        place,
                        any -> new FileLayout(layout, target.format() == TargetSpec.FileFormat.JSON, shape, columns)))
                .map(made -> destinations.runResources().closing(made, FileLayout::close));
    }

    /** Without a map, the columns follow the source's select list, as those of {@code hcm query} do. */
    private List<String> selected(Structure shape) {
        FlowFile flow = destinations.flow();
        if (!errors.isEmpty() || flow.steps().rows().isPresent()) {
            return List.of();
        }
        // A change feed's rows are changes, each with its record as one field.
        boolean changes = flow.changes().isPresent();
        Structure record =
                changes && shape.field(RECORD).map(Field::type).orElse(null) instanceof Structure inner ? inner : shape;
        List<String> chosen = flow.query().stream()
                .flatMap(source -> source.query().select().stream())
                .flatMap(entry -> Selection.parse(entry).stream())
                .map(Selection::outputNames)
                .filter(names -> record.field(names.get(0)).isPresent())
                .map(names -> names.stream()
                        .map(name -> new FieldPath.Step(name, List.of()).toString())
                        .collect(Collectors.joining("/", changes ? RECORD + "/" : "", "")))
                .toList();
        return changes && !chosen.isEmpty()
                ? shape.fields().stream()
                        .flatMap(field -> field.name().equals(RECORD) ? chosen.stream() : Stream.of(field.name()))
                        .toList()
                : chosen;
    }

    /** A column whose type is not known counts as text, so that it is there even when no row has a value. */
    private static Structure shape(List<MapSpec.Group> maps, Structure known, boolean recordTypes) {
        List<Field> fields = new ArrayList<>();
        fieldsOf(maps).map(Map.Entry::getKey).distinct().forEach(name -> {
            Optional<Field> field = known.field(name).filter(given -> given.type() != Structure.EMPTY);
            if (recordTypes) {
                List<MapSpec.Group> lines = maps.stream()
                        .flatMap(map -> Optional.ofNullable(map.fields().get(name)).flatMap(MapSpec::group).stream())
                        .toList();
                Type type = field.map(Field::type).orElse(Structure.EMPTY);
                fields.add(Field.of(name, shape(lines, type instanceof Structure own ? own : Structure.EMPTY, false)));
            } else {
                fields.add(field.orElseGet(() -> Field.of(name, Scalar.TEXT)));
            }
        });
        return Structure.of("", fields);
    }

    private void checkRecordTypes() {
        fieldsOf(input.maps()).forEach(field -> {
            Located place = field.getValue().place();
            if (field.getValue().group().isEmpty()) {
                errors.add(place, "this file has 'records', so each field belongs within a record type.");
            } else if (field.getKey().equals(Sections.HEADER) || field.getKey().equals(Sections.TRAILER)) {
                errors.add(place, "the target has a key for this record. Choose another name for a record type.");
            }
            field.getValue().group().ifPresent(this::requireSingleValues);
        });
    }

    private void requireSingleValues(MapSpec.Group line) {
        line.fields().values().stream()
                .filter(value -> value.group().isPresent())
                .forEach(value -> errors.add(value.place(), "a line's field is a single value."));
    }

    private void checkWidths(Layout layout, Structure shape) {
        if (!layout.format().hasColumns()) {
            return;
        }
        spec.controlRecords().forEach(this::requireSingleValues);
        Map<String, Structure> lines = new LinkedHashMap<>();
        if (recordTypes) {
            shape.fields().forEach(type -> lines.put(type.name(), (Structure) type.type()));
        } else {
            lines.put("", shape);
        }
        spec.header().ifPresent(map -> lines.put(Sections.HEADER, shape(List.of(map), Structure.EMPTY, false)));
        spec.trailer().ifPresent(map -> lines.put(Sections.TRAILER, shape(List.of(map), Structure.EMPTY, false)));

        Set<String> known = new LinkedHashSet<>();
        List<String> lacking = new ArrayList<>();
        lines.forEach((type, line) -> line.fields().forEach(field -> {
            String name = type.isEmpty() ? field.name() : type + "/" + field.name();
            known.addAll(List.of(field.name(), name));
            if (layout.field(type, field.name()).width().isEmpty() && field.type() instanceof Scalar) {
                lacking.add(name);
            }
        }));
        spec.widths().forEach((name, place) -> {
            if (!known.contains(name)) {
                errors.add(place, "the file has no such field." + Spelling.suggestion(name, known));
            }
        });
        if (layout.format() == Format.FIXED && !lacking.isEmpty()) {
            errors.add(
                    spec.widths().values().stream().findFirst().orElse(target.path()),
                    "'widths' lacks: " + String.join(", ", lacking) + ".");
        }
    }

    /** An attribute in a map asks for the user's own names as plainly as {@code element} does. */
    private Layout withXmlNames(Layout layout) {
        List<Map.Entry<String, MapSpec>> all = Stream.concat(input.maps().stream(), spec.controlRecords())
                .flatMap(FileLayoutBinder::fieldsAtAnyDepth)
                .toList();
        if (layout.format() != Format.XML
                || (layout.xml().isEmpty()
                        && all.stream().noneMatch(field -> field.getKey().startsWith("@")))) {
            return layout;
        }
        XmlNames names = layout.xml().orElse(XmlNames.DEFAULT);
        Set<String> prefixes = new HashSet<>(Set.of("xml", "xmlns", "xsi"));
        spec.header()
                .ifPresent(header -> header.fields().keySet().stream()
                        .filter(name -> name.startsWith("@xmlns:"))
                        .forEach(name -> prefixes.add(name.substring("@xmlns:".length()))));
        Stream.of(names.element(), names.item()).forEach(name -> checkXmlName(name, target.path(), prefixes));
        all.stream()
                .filter(field -> !field.getKey().equals("#text"))
                .forEach(field -> checkXmlName(
                        field.getKey().replaceFirst("^@", ""), field.getValue().place(), prefixes));
        return layout.withXml(names);
    }

    private void checkXmlName(String name, Located place, Set<String> prefixes) {
        String prefix = name.substring(0, Math.max(0, name.indexOf(':')));
        if (!XmlNames.isName(name)
                || !spec.layout().text().charset().newEncoder().canEncode(name)) {
            errors.add(place, "XML does not allow this name.");
        } else if (!prefix.isEmpty() && !prefixes.contains(prefix)) {
            errors.add(place, "declare the prefix of %s in the header, as '@xmlns:%s'.".formatted(name, prefix));
        }
    }

    private static Stream<Map.Entry<String, MapSpec>> fieldsOf(List<MapSpec.Group> maps) {
        return maps.stream().flatMap(map -> map.fields().entrySet().stream());
    }

    private static Stream<Map.Entry<String, MapSpec>> fieldsAtAnyDepth(MapSpec spec) {
        if (spec instanceof MapSpec.Members list) {
            return list.members().stream().flatMap(FileLayoutBinder::fieldsAtAnyDepth);
        }
        return fieldsOf(spec.group().stream().toList())
                .flatMap(field -> Stream.concat(Stream.of(field), fieldsAtAnyDepth(field.getValue())));
    }
}
