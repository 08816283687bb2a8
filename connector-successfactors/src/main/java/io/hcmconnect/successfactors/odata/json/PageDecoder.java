package io.hcmconnect.successfactors.odata.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.hcmconnect.engine.json.JsonOutput;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.successfactors.odata.metadata.EdmType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Copies a reply from parser to JSON, giving values their declared types and dropping the protocol's wrappers. */
public final class PageDecoder {
    private static final int MAX_QUOTED = 60;
    private static final SerializedString DEFERRED = new SerializedString("__deferred");

    private final JsonParser in;
    private final JsonOutput out = new JsonOutput();
    /** The names and indexes that lead from the record to the object or array being written. */
    private final Deque<Object> place = new ArrayDeque<>();

    private final EntityLayout root;
    private final Consumer<ReadItem> records;
    private final @Nullable String[] key;
    private final List<ODataPage.Continuation> continuations = new ArrayList<>();
    private @Nullable Rejected fault;
    private int row;

    private PageDecoder(JsonParser in, EntityLayout root, Consumer<ReadItem> records) throws IOException {
        this.in = in;
        this.root = root;
        this.records = records;
        this.key = new String[root.keyLength()];
    }

    /**
     * Reads a collection or a single entity. The records count only if it returns: the reply may yet prove cut off.
     *
     * @param records takes a document for each record, or a rejection if one of its values does not fit its type
     */
    public static ODataPage decode(InputStream reply, EntityLayout layout, Consumer<ReadItem> records)
            throws IOException {
        try (JsonParser in = JsonTrees.FACTORY.createParser(reply)) {
            in.enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS.mappedFeature());
            return new PageDecoder(in, layout, records).reply();
        } catch (StreamConstraintsException e) {
            throw e;
        } catch (JsonProcessingException e) {
            // The parser's own message may quote personal data.
            long offset = e.getLocation() == null ? 0 : e.getLocation().getByteOffset();
            throw new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE,
                    "The reply was cut off, or is not OData JSON, at byte " + offset + ".",
                    null,
                    true,
                    null);
        }
    }

    private ODataPage reply() throws IOException {
        require(in.nextToken() == JsonToken.START_OBJECT && "d".equals(in.nextFieldName()));
        require(in.nextToken() == JsonToken.START_OBJECT);
        String first = in.nextFieldName();
        ODataPage page;
        if (isWrapper(first)) {
            page = collection();
        } else {
            require("__metadata".equals(first));
            record(first);
            page = new ODataPage(Optional.empty(), OptionalLong.empty(), continuations);
        }
        require(in.nextToken() == JsonToken.END_OBJECT && in.nextToken() == null);
        return page;
    }

    private ODataPage collection() throws IOException {
        String next = null;
        OptionalLong count = OptionalLong.empty();
        boolean hasResults = false;
        for (String name = in.currentName(); name != null; name = in.nextFieldName()) {
            JsonToken token = in.nextToken();
            switch (name) {
                case "results" -> {
                    hasResults = token == JsonToken.START_ARRAY;
                    while (hasResults && in.nextToken() == JsonToken.START_OBJECT) {
                        record(in.nextFieldName());
                    }
                    require(in.currentToken() == JsonToken.END_ARRAY);
                }
                case "__next" -> next = in.getValueAsString();
                case "__count" -> count = OptionalLong.of(in.getValueAsLong());
                default -> in.skipChildren();
            }
        }
        require(hasResults);
        return new ODataPage(Optional.ofNullable(next), count, continuations);
    }

    private static boolean isWrapper(@Nullable String firstName) {
        return "results".equals(firstName) || "__count".equals(firstName) || "__next".equals(firstName);
    }

    private void require(boolean expected) throws JsonParseException {
        if (!expected) {
            throw new JsonParseException(in, "unexpected token");
        }
    }

    private void record(@Nullable String firstName) throws IOException {
        Arrays.fill(key, null);
        fault = null;
        members(firstName, root, true);
        Json json = Json.wrap(out.cut(0));
        records.accept(fault == null ? new Document(key(), json) : fault.withKey(key()));
        row++;
    }

    private Optional<String> key() {
        List<String> values = new ArrayList<>(key.length);
        boolean known = false;
        for (String value : key) {
            known |= value != null;
            values.add(value == null ? "" : value);
        }
        return known ? Optional.of(RecordKey.join(values)) : Optional.empty();
    }

    /** Writes an object whose first name has been read. */
    private void members(@Nullable String firstName, EntityLayout layout, boolean keyed) throws IOException {
        boolean open = false;
        EntityLayout.Slot slot = firstName == null ? null : layout.slot(firstName, null);
        while (slot != null) {
            open |= member(slot, open ? slot.following : slot.opening, keyed);
            EntityLayout.Slot likely = slot.successor;
            if (likely != null && in.nextFieldName(likely.name)) {
                slot = likely;
            } else {
                JsonToken token = likely == null ? in.nextToken() : in.currentToken();
                slot = token == JsonToken.FIELD_NAME ? layout.slot(in.currentName(), slot) : null;
            }
        }
        out.raw(open ? "}" : "{}");
    }

    /** Returns whether it was written: metadata and deferred links are left out. */
    private boolean member(EntityLayout.Slot slot, byte[] before, boolean keyed) throws IOException {
        JsonToken token = in.nextToken();
        EdmType type = slot.type;
        if (type != null && token.isScalarValue()) {
            out.raw(before);
            if (keyed && slot.keyIndex >= 0 && token != JsonToken.VALUE_NULL) {
                key[slot.keyIndex] = respelled(slot, type);
            } else if (token == JsonToken.VALUE_NULL) {
                out.raw("null");
            } else if (type == EdmType.STRING) {
                out.string(in.getTextCharacters(), in.getTextOffset(), in.getTextLength());
            } else if (!copiedAsSent(token, type)) {
                respelled(slot, type);
            }
            return true;
        } else if (slot.name.getValue().equals("__metadata")) {
            in.skipChildren();
            return false;
        } else if (skipDeferred(token)) {
            return false;
        }
        out.raw(before);
        place.addLast(slot.name);
        value(token, slot.inner);
        place.removeLast();
        return true;
    }

    /** Skips the value that starts with this token if it is a deferred link. In any other object, it reads one token. */
    private boolean skipDeferred(JsonToken token) throws IOException {
        if (token != JsonToken.START_OBJECT || !in.nextFieldName(DEFERRED)) {
            return false;
        }
        do {
            in.nextToken();
            in.skipChildren();
        } while (in.nextFieldName() != null);
        return true;
    }

    /** Writes a value that {@link #skipDeferred} has looked at. */
    private void value(JsonToken token, EntityLayout layout) throws IOException {
        String first = token == JsonToken.START_OBJECT && in.hasToken(JsonToken.FIELD_NAME) ? in.currentName() : null;
        if (isWrapper(first)) {
            expandedCollection(layout);
        } else if (token == JsonToken.START_OBJECT) {
            members(first, layout, false);
        } else if (token == JsonToken.START_ARRAY) {
            array(layout);
        } else if (token == JsonToken.VALUE_STRING) {
            out.string(in.getText());
        } else {
            out.raw(in.getText());
        }
    }

    private void expandedCollection(EntityLayout layout) throws IOException {
        boolean hasResults = false;
        for (String name = in.currentName(); name != null; name = in.nextFieldName()) {
            JsonToken token = in.nextToken();
            if (name.equals("results") && token == JsonToken.START_ARRAY) {
                require(!hasResults);
                hasResults = true;
                array(layout);
            } else if (name.equals("__next") && token == JsonToken.VALUE_STRING) {
                continuations.add(new ODataPage.Continuation(row, pointer(), in.getText(), layout));
            } else {
                in.skipChildren();
            }
        }
        require(hasResults);
    }

    private void array(EntityLayout layout) throws IOException {
        out.raw('[');
        int index = 0;
        for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
            if (!skipDeferred(token)) {
                out.raw(index == 0 ? "" : ",");
                place.addLast(index++);
                value(token, layout);
                place.removeLast();
            }
        }
        out.raw(']');
    }

    private JsonPointer pointer() {
        JsonPointer pointer = JsonPointer.empty();
        for (Object step : place) {
            pointer = pointer.appendProperty(step.toString());
        }
        return pointer;
    }

    /** Most booleans and numbers need no respelling, and so no string. */
    private boolean copiedAsSent(JsonToken token, EdmType type) throws IOException {
        if (type == EdmType.BOOLEAN && token.isBoolean()) {
            out.raw(token.asString());
            return true;
        } else if (!isNumber(type)) {
            return false;
        }
        char[] text = in.getTextCharacters();
        int from = in.getTextOffset();
        int length = in.getTextLength();
        boolean plain = EdmText.isPlainNumber(text, from, from + length);
        if (plain) {
            out.raw(text, from, length);
        }
        return plain;
    }

    private static boolean isNumber(EdmType type) {
        return type.shape() == Scalar.INTEGER || type.shape() == Scalar.DECIMAL;
    }

    /** Writes the value at hand as its type, and returns its text. */
    private @Nullable String respelled(EntityLayout.Slot slot, EdmType type) throws IOException {
        String sent = in.getText();
        String text = switch (type) {
            case STRING, GUID, COMPLEX -> sent;
            case BINARY -> sent.replace("\r", "").replace("\n", "");
            case BOOLEAN -> sent.equals("true") || sent.equals("false") ? sent : null;
            case INT32, INT64, DECIMAL, DOUBLE, SINGLE -> EdmText.number(sent);
            case DATE_TIME, DATE_TIME_OFFSET -> EdmText.dateTime(sent, type == EdmType.DATE_TIME_OFFSET);
            case TIME -> EdmText.time(sent);
        };
        if (text == null) {
            out.raw("null");
            if (!sent.isEmpty()) {
                noteFault(slot, sent, type);
            }
        } else if (type == EdmType.BOOLEAN || isNumber(type)) {
            out.raw(text);
        } else {
            out.string(text);
        }
        return text;
    }

    private void noteFault(EntityLayout.Slot slot, String sent, EdmType type) {
        if (fault == null && type.shape() instanceof Scalar scalar) {
            String field =
                    pointer().appendProperty(slot.name.getValue()).toString().substring(1);
            String reason = "The field %s holds '%s', which is no %s value."
                    .formatted(field, sent.substring(0, Math.min(sent.length(), MAX_QUOTED)), scalar.label());
            fault = new Rejected(Rejected.Code.BAD_VALUE, Optional.empty(), reason).at(Place.field(field));
        }
    }
}
