package io.hcmconnect.tenants.successfactors.sfapi.entity;

import io.hcmconnect.tenants.successfactors.sfapi.sfql.Statement;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Fault;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Node;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Parameters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An ordinary entity. Its pages are offsets into the live rows, so an edit between two pages can make a row vanish or
 * come twice.
 *
 * @param key the field by which {@link Defects} names a row
 */
public record FlatEntity(
        String name,
        List<Field> fields,
        String key,
        Rows rows,
        Defects defects,
        Landmarks landmarks,
        SortedRows.Latest sorted)
        implements Entity {
    private static final String ID = "id";

    public FlatEntity(String name, List<Field> fields, String key, Rows rows, Defects defects) {
        this(name, fields, key, rows, defects, new Landmarks(), new SortedRows.Latest());
    }

    @Override
    public Result query(Statement statement, Parameters parameters, int skip) {
        if (!statement.constraints().isEmpty()) {
            throw Fault.invalidSfql("CONSTRAIN BY is not supported by entity " + name + ".");
        }
        Statement run = defects.sorts(name)
                ? statement
                : new Statement(statement.select(), name, statement.where(), List.of(), List.of());
        return new Offset(new Selection(this, run), skip);
    }

    private Node object(Map<String, Object> row, List<Field> columns) {
        List<Node> children = new ArrayList<>();
        if (row.containsKey(ID)) {
            children.add(Node.leaf(ID, row.get(ID)));
        }
        children.add(Node.leaf("type", name));
        String rowKey = String.valueOf(row.get(key));
        for (Field column : columns) {
            if (!column.name().equals(ID)) {
                children.add(
                        Node.leaf(column.name(), defects.shown(name, rowKey, column.name(), row.get(column.name()))));
            }
        }
        return Node.of("sfobject", children);
    }

    /** Runs the statement again only when the rows have changed; otherwise it goes on where it stopped. */
    private final class Offset implements Result {
        private final Selection selection;
        private int offset;
        private @Nullable Object version;
        private Iterator<Map<String, Object>> rest = Collections.emptyIterator();

        Offset(Selection selection, int offset) {
            this.selection = selection;
            this.offset = offset;
        }

        @Override
        public Page next(int maxRows) {
            Object current = rows.version();
            if (!current.equals(version)) {
                version = current;
                rest = selection.runFrom(offset, rows, landmarks, sorted).iterator();
            }
            List<Node> objects = new ArrayList<>();
            while (objects.size() < maxRows && rest.hasNext()) {
                objects.add(object(rest.next(), selection.columns()));
            }
            offset += objects.size();
            return new Page(objects, rest.hasNext());
        }
    }
}
