package io.hcmconnect.wire.xml;

import io.hcmconnect.spi.metadata.Structure;
import java.util.regex.Pattern;

/** Applies {@link Dialect#withPreviousValues()} to a record. */
final class PreviousValues {
    private static final String PREVIOUS = "previous";
    private static final String SUFFIX = "_previous";
    /** What an indented reply puts between a field's text and its {@code previous} child. */
    private static final Pattern INDENTATION = Pattern.compile("\\n[ \\t]+\\z");

    private PreviousValues() {}

    static void gather(Node segment) {
        boolean changed = false;
        for (Node member = segment.firstMember; member != null; member = member.nextMember) {
            for (Node field = member; field != null; field = field.nextRepeat) {
                if (holdsOldValue(field) || isOldValue(field)) {
                    changed = true;
                } else if (field.firstMember != null) {
                    gather(field);
                } else if ("NO CHANGE".equals(field.text) && field.slot.name.equals("action")) {
                    field.text = "NO_CHANGE";
                }
            }
        }
        if (changed) {
            moveOldValues(segment);
        }
    }

    private static void moveOldValues(Node segment) {
        Shape shape = segment.slot.shape;
        Node previous = new Node(new Slot(PREVIOUS, Structure.EMPTY, false, shape));
        for (Node field : segment.removeMembers()) {
            if (isOldValue(field)) {
                String name = field.slot.name;
                previous.add(as(shape.slot(name.substring(0, name.length() - SUFFIX.length())), field));
                continue;
            }
            if (holdsOldValue(field)) {
                field.text = field.text == null
                        ? null
                        : INDENTATION.matcher(field.text).replaceFirst("");
                for (Node part : field.removeMembers()) {
                    if (part.slot.name.equals(PREVIOUS)) {
                        previous.add(as(field.slot, part));
                    } else {
                        field.add(part);
                    }
                }
            }
            segment.add(field);
        }
        for (Node old : previous.members()) {
            Node current = segment.member(old.slot.name);
            if (current == null) {
                current = new Node(old.slot);
                segment.add(current);
            }
            as(current.slot, current);
        }
        segment.add(previous);
    }

    /** Makes a node a value of that field, and null if it is empty. */
    private static Node as(Slot field, Node value) {
        value.slot = field;
        value.nil |= value.text == null;
        return value;
    }

    /** Whether it is a plain field, save for a {@code previous} child. */
    private static boolean holdsOldValue(Node field) {
        Node old = field.slot.structured ? null : field.member(PREVIOUS);
        return old != null
                && !old.attribute
                && field.members().stream().filter(part -> !part.attribute).count() == 1;
    }

    /** A field that the schema has under such a name is an ordinary one. */
    private static boolean isOldValue(Node field) {
        return !field.slot.known && !field.attribute && field.slot.name.endsWith(SUFFIX);
    }
}
