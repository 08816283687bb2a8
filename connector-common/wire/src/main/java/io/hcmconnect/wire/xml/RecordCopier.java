package io.hcmconnect.wire.xml;

import io.hcmconnect.engine.json.JsonOutput;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.result.Rejected;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Copies elements from the parser to JSON in one pass. One serves all the records of a reply. */
final class RecordCopier {
    private final XmlReader xml;
    private final XMLStreamReader stax;
    private final JsonOutput out = new JsonOutput();
    private final OpenText text = new OpenText();
    /** Those of the open elements. They are written last, as they give way to a child of the same name. */
    private final List<Attribute> attributes = new ArrayList<>();

    /** The names of the open elements that are being skipped, the outermost first. */
    private final String[] skipped = new String[XmlReader.MAX_DEPTH];

    private @Nullable OpenElement top;
    private Map<String, List<String>> captured = Map.of();
    private @Nullable Rejected flaw;

    private record Attribute(String name, String value) {}

    RecordCopier(XmlReader xml) throws IOException {
        this.xml = xml;
        stax = xml.stax();
    }

    /** @param captured takes the values at the wanted paths */
    Json copy(MemberPlan record, WantedPaths wanted, Map<String, List<String>> captured) throws IOException {
        this.captured = captured;
        flaw = null;
        xml.input().renewAllowance();
        if (top == null) {
            top = new OpenElement(null, record, out);
        }
        for (OpenElement open = start(top, record, -1, wanted); open != null; ) {
            open = take(xml.next(), open);
        }
        return Json.wrap(out.cut(0));
    }

    /** Returns the element that is open after the event; null after the record's end. */
    private @Nullable OpenElement take(int event, OpenElement open) throws IOException {
        if (event == XMLStreamConstants.START_ELEMENT) {
            return startChild(open);
        } else if (event == XMLStreamConstants.END_ELEMENT) {
            end(open);
            return open.parent;
        } else if (XmlReader.isText(event)) {
            text.append(stax);
        }
        return open;
    }

    /** Says which field of the last record held a character that XML forbids. */
    Optional<Rejected> flaw() {
        return Optional.ofNullable(flaw);
    }

    /** @param key the attribute that gave the element its name, or -1 */
    private OpenElement start(OpenElement element, MemberPlan slot, int key, @Nullable WantedPaths wanted) {
        element.open(slot, wanted, text.length(), attributes.size());
        element.nil = stax.getAttributeCount() > (key < 0 ? 0 : 1) && readAttributes(key);
        return element;
    }

    /** One long method on purpose: split up, it is inlined into the loop, which then runs a tenth slower. */
    private @Nullable OpenElement startChild(OpenElement parent) throws IOException {
        dropLayout(parent.latestText);
        TranscodingPlan shape = parent.slot.shape;
        String name = stax.getLocalName();
        int key = key(shape.dialect());
        MemberPlan slot = shape.slotAfter(parent.latest, key < 0 ? name : stax.getAttributeValue(key));
        boolean holdsOldValue =
                parent.latest == null && parent.slot.oldValueChild != null && name.equals(parent.slot.oldValueChild);
        parent.latest = slot;
        OpenElement child = parent.child();
        if (holdsOldValue) {
            text.dropIndentation(parent.text);
            // A field that has only its old value was cleared.
            parent.nil = true;
            start(child, parent.slot, key, null);
            child.oldValueIn = Objects.requireNonNull(parent.parent).object;
            child.start = out.position();
        } else if (slot.oldValueOf != null) {
            start(child, slot.oldValueOf, key, null);
            child.oldValueIn = parent.object;
            child.start = out.position();
        } else {
            WantedPaths wanted = WantedPaths.within(parent.wanted, slot);
            if (wanted == null && parent.wanted != null && parent.wanted.isSelective() && maySkip(slot, key)) {
                return skip(parent, slot);
            }
            parent.object.member(slot);
            if (!slot.structured && wanted == null && stax.getAttributeCount() == (key < 0 ? 0 : 1)) {
                return copyValue(parent, slot);
            }
            start(child, slot, key, wanted);
        }
        return child;
    }

    /** Most elements hold one text and nothing else. Such a one is written without being opened. */
    private @Nullable OpenElement copyValue(OpenElement parent, MemberPlan slot) throws IOException {
        int from = text.length();
        int event = xml.next();
        if (event == XMLStreamConstants.CHARACTERS) {
            text.append(stax);
            event = xml.next();
        }
        if (event != XMLStreamConstants.END_ELEMENT || xml.input().hasStandIns()) {
            parent.child().open(slot, null, from, attributes.size());
            return take(event, parent.child());
        }
        scalar(slot, from, parent, null);
        text.drop(from);
        parent.latestText = from;
        return parent;
    }

    /** The attribute that names the element which has just started, or -1. */
    private int key(XmlDialect dialect) {
        XmlDialect.KeyedChildren keyed = dialect.keyedChildren().orElse(null);
        int count = stax.getAttributeCount();
        if (count > 0 && keyed != null && stax.getLocalName().equals(keyed.element())) {
            for (int i = 0; i < count; i++) {
                if (stax.getAttributeLocalName(i).equals(keyed.attribute()) && !isSchemaHint(i)) {
                    return i;
                }
            }
        }
        return -1;
    }

    /** An illegal character in any field is a flaw. And a key can hold a slash, which a path would take for two steps. */
    private boolean maySkip(MemberPlan slot, int key) {
        return !xml.input().hasStandIns() && (key < 0 || slot.name.indexOf('/') < 0);
    }

    /** Passes over the child that has just started, unless an illegal character comes in sight. */
    private @Nullable OpenElement skip(OpenElement parent, MemberPlan slot) throws IOException {
        XmlInput input = xml.input();
        skipped[0] = slot.name;
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            if (input.hasStandIns()) {
                return take(event, reopen(parent, depth));
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                // Reading every key would take a tenth longer, and only a flaw's path needs it.
                int key = input.mayReplaceSoon() ? key(slot.shape.dialect()) : -1;
                skipped[depth++] = key < 0 ? stax.getLocalName() : stax.getAttributeValue(key);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            }
        }
        parent.pruned = true;
        parent.latestText = text.length();
        return parent;
    }

    /** Copies the rest of the elements that were being skipped, so that a flaw in them is found and has its path. */
    private OpenElement reopen(OpenElement parent, int depth) {
        OpenElement open = parent;
        for (int i = 0; i < depth; i++) {
            MemberPlan slot = open.slot.shape.slot(skipped[i]);
            open.latest = slot;
            open.object.member(slot);
            open = open.child();
            open.open(slot, null, text.length(), attributes.size());
        }
        return open;
    }

    private void end(OpenElement element) throws IOException {
        if (element.latest != null) {
            dropLayout(element.latestText);
        }
        MemberPlan slot = element.slot;
        boolean hasText = text.length() > element.text;
        boolean bare = element.object.isEmpty()
                && !element.pruned
                && attributes.size() == element.firstAttribute
                && element.parent != null;
        boolean hasValueField = slot.structured && hasText && slot.text().known;
        boolean isLayout = slot.structured && !hasValueField && text.isBlank(element.text);
        if (bare && element.nil && !hasText) {
            out.raw("null");
        } else if (bare && !isLayout && !hasValueField) {
            scalar(slot, element.text, element, element.wanted);
        } else {
            if (hasText ? !isLayout : element.nil) {
                ownText(element);
            }
            if (attributes.size() > element.firstAttribute) {
                writeAttributes(element);
            }
            element.object.close();
        }
        text.drop(element.text);
        if (element.parent != null) {
            element.parent.latestText = element.text;
        }
        if (element.oldValueIn != null) {
            element.oldValueIn.oldValue(slot, out.cut(element.start));
        }
    }

    private void ownText(OpenElement element) throws IOException {
        MemberPlan slot = element.slot.text();
        boolean taken = element.object.has(slot);
        for (int i = element.firstAttribute; i < attributes.size(); i++) {
            taken |= attributes.get(i).name().equals(slot.name);
        }
        element.object.member(taken ? element.slot.shape.slot("#text") : slot);
        if (text.length() > element.text) {
            scalar(element.slot.structured ? slot : element.slot, element.text, element, element.wanted);
        } else {
            out.raw("null");
        }
    }

    /** Beside elements, white space alone is layout. */
    private void dropLayout(int from) {
        if (text.isBlank(from)) {
            text.drop(from);
        }
    }

    /** Returns whether they say that the element is nil. */
    private boolean readAttributes(int key) {
        boolean nil = false;
        for (int i = 0, count = stax.getAttributeCount(); i < count; i++) {
            if (isSchemaHint(i)) {
                nil |= stax.getAttributeLocalName(i).equals("nil")
                        && "true".equals(XsdValues.bool(stax.getAttributeValue(i)));
            } else if (i != key) {
                attributes.add(new Attribute(stax.getAttributeLocalName(i), stax.getAttributeValue(i)));
            }
        }
        return nil;
    }

    private void writeAttributes(OpenElement owner) throws IOException {
        TranscodingPlan shape = owner.slot.shape;
        int from = text.length();
        for (int i = owner.firstAttribute; i < attributes.size(); i++) {
            MemberPlan slot = shape.slot(attributes.get(i).name());
            slot = slot.structured || owner.object.has(slot) ? shape.slot("@" + slot.name) : slot;
            owner.object.member(slot);
            text.append(attributes.get(i).value());
            scalar(slot, from, owner, WantedPaths.within(owner.wanted, slot));
            text.drop(from);
        }
        while (attributes.size() > owner.firstAttribute) {
            attributes.remove(attributes.size() - 1);
        }
    }

    /** {@code xsi:nil}, {@code xsi:type} and their like speak to the parser, and are not data. */
    private boolean isSchemaHint(int index) {
        return XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(stax.getAttributeNamespace(index));
    }

    private void scalar(MemberPlan slot, int from, OpenElement within, @Nullable WantedPaths wanted)
            throws IOException {
        if (xml.input().hasStandIns()) {
            restore(
                    from,
                    slot == within.slot || slot.name.equals(MemberPlan.VALUE) ? within.path() : within.pathOf(slot));
        }
        if (slot.verbatim && (wanted == null || wanted.captured().isEmpty())) {
            text.write(from, out);
            return;
        }
        String sent = text.string(from);
        String spelled = slot.spell(sent);
        if (spelled != null && XsdValues.isBare(slot.scalar)) {
            out.raw(spelled);
        } else {
            out.string(spelled == null ? sent : spelled);
        }
        if (wanted != null && !sent.isEmpty()) {
            for (String each : wanted.captured()) {
                Objects.requireNonNull(captured.get(each)).add(spelled == null ? sent : spelled);
            }
        }
    }

    /** Puts back the illegal characters, and notes where the first was. */
    private void restore(int from, String field) {
        String sent = text.string(from);
        XmlText.firstIllegal(sent + field).ifPresent(character -> {
            if (flaw == null) {
                String reason = (field.isEmpty() ? "The record" : "The field " + field) + " holds " + character
                        + ", which XML forbids.";
                flaw = new Rejected(Rejected.Code.BAD_VALUE, Optional.empty(), reason)
                        .at(field.isEmpty() ? Place.NONE : Place.field(field));
            }
            text.drop(from);
            text.append(XmlText.restore(sent));
        });
    }
}
