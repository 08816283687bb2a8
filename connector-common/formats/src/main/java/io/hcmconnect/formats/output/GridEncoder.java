package io.hcmconnect.formats.output;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.engine.table.Sections;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives a grid its rows: at once if the columns are known beforehand, and otherwise when all have been seen. */
final class GridEncoder implements RecordEncoder {
    private static final String ONLY_TYPE = "";

    private final Layout layout;
    private final Grid grid;
    private final Map<String, RowSpeller> types = new LinkedHashMap<>();
    private final RowSpool waiting = new RowSpool();
    private boolean titlesOwed;

    GridEncoder(Layout layout, Structure shape, List<String> select, Grid grid) {
        this.layout = layout;
        this.grid = grid;
        this.titlesOwed = layout.hasTitles();
        if (!layout.sections().recordTypes()) {
            types.put(ONLY_TYPE, new RowSpeller(layout, ONLY_TYPE, shape, select, grid));
        } else {
            shape.fields().forEach(type -> types.put(type.name(), recordType(type)));
        }
        if (isStreaming()) {
            Map<String, List<String>> columns = new LinkedHashMap<>();
            types.forEach((type, speller) -> columns.put(
                    type, speller.columns().stream().map(node -> node.title).toList()));
            LayoutCheck.widths(layout, columns);
        }
    }

    private RowSpeller recordType(Field type) {
        if (!(type.type() instanceof Structure fields) || fields.fields().isEmpty()) {
            throw ConnectorException.invalid(
                    "'%s' has no fields, so it cannot be a record type.".formatted(type.name()));
        }
        List<String> all = fields.fields().stream()
                .map(field -> new FieldPath.Step(field.name(), List.of()).toString())
                .toList();
        return new RowSpeller(layout, type.name(), fields, all, grid);
    }

    @Override
    public void write(Json record) throws IOException {
        if (!isStreaming()) {
            waiting.add(only().unordered(record));
            return;
        }
        List<List<String>> lines = lines(record);
        writeTitles();
        for (List<String> line : lines) {
            grid.row(line);
        }
    }

    @Override
    public void check(Json record) throws IOException {
        if (isStreaming()) {
            lines(record);
        } else {
            only().unordered(record);
        }
    }

    @Override
    public void header(Json fields) throws IOException {
        grid.row(controlLine(Sections.HEADER, fields));
    }

    @Override
    public void trailer(Json fields) throws IOException {
        writeWaiting();
        grid.row(controlLine(Sections.TRAILER, fields));
    }

    @Override
    public void finish() throws IOException {
        writeWaiting();
        grid.finish();
    }

    private List<List<String>> lines(Json record) throws IOException {
        if (!layout.sections().recordTypes()) {
            return List.of(only().row(record));
        }
        List<List<String>> lines = new ArrayList<>();
        for (Map.Entry<String, JsonNode> type : JsonTrees.read(record).properties()) {
            for (JsonNode line : Tally.members(type.getValue())) {
                RowSpeller speller = types.get(type.getKey());
                if (speller == null) {
                    throw new ConnectorException(
                            ConnectorException.Kind.RECORD, "There is no record type '" + type.getKey() + "'.");
                }
                lines.add(speller.row(JsonTrees.write(line)));
            }
        }
        return lines;
    }

    private List<String> controlLine(String type, Json fields) {
        List<String> cells = new ArrayList<>();
        JsonTrees.read(fields).forEachEntry((name, value) -> {
            Column column = Column.of(layout, type, name, value.isNumber());
            if (value.isContainerNode()) {
                throw column.refusal("is not a single value.");
            }
            cells.add(grid.spell(column, value.isNull() ? "" : JsonTrees.text(value)));
        });
        return cells;
    }

    private void writeTitles() throws IOException {
        if (titlesOwed && !only().columns().isEmpty()) {
            grid.titles(only().titles());
        }
        titlesOwed = false;
    }

    private void writeWaiting() throws IOException {
        writeTitles();
        List<ColumnNode> columns = waiting.isEmpty() ? List.of() : only().columns();
        while (!columns.isEmpty() && !waiting.isEmpty()) {
            grid.row(only().ordered(waiting.take(), columns));
        }
    }

    boolean isStreaming() {
        return layout.sections().recordTypes() || only().isSettled();
    }

    private RowSpeller only() {
        return Objects.requireNonNull(types.get(ONLY_TYPE));
    }

    @Override
    public void close() {
        try (waiting) {
            grid.close();
        }
    }
}
