package io.hcmconnect.successfactors.odata.json;

import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.successfactors.odata.metadata.EdmType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Copies a reply from parser to generator, giving values their declared types and dropping the protocol's wrappers. */
public final class PageDecoder {
    private static final int MOST_QUOTED = 60;
    private static final SerializedString DEFERRED = new SerializedString("__deferred");

    private final JsonParser in;
    private final JsonGenerator out;
    private final ByteArrayBuilder bytes;
    private final Layout root;
    private final Consumer<ReadItem> records;
    private final @Nullable String[] key;
    private final List<Page.Continuation> continuations = new ArrayList<>();
    private @Nullable String fault;
    private int row;

    private PageDecoder(
            JsonParser in, JsonGenerator out, ByteArrayBuilder bytes, Layout root, Consumer<ReadItem> records) {
        this.in = in;
        this.out = out;
        this.bytes = bytes;
        this.root = root;
        this.records = records;
        this.key = new String[root.keyLength()];
    }

    /**
     * Reads a collection or a single entity. The records count only if it returns: the reply may yet prove cut off.
     *
     * @param records takes a document for each record, or a rejection if one of its values does not fit its type
     */
    public static Page decode(InputStream reply, Layout layout, Consumer<ReadItem> records) throws IOException {
        ByteArrayBuilder bytes = new ByteArrayBuilder();
        try (JsonParser in = JsonTrees.FACTORY.createParser(reply);
                JsonGenerator out = JsonTrees.FACTORY.createGenerator(bytes)) {
            in.enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS.mappedFeature());
            out.setRootValueSeparator(null);
            return new PageDecoder(in, out, bytes, layout, records).reply();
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

    private Page reply() throws IOException {
        require(in.nextToken() == JsonToken.START_OBJECT && "d".equals(in.nextFieldName()));
        require(in.nextToken() == JsonToken.START_OBJECT);
        String first = in.nextFieldName();
        Page page;
        if (isWrapper(first)) {
            page = collection();
        } else {
            require("__metadata".equals(first));
            record(first);
            page = new Page(Optional.empty(), OptionalLong.empty(), continuations);
        }
        require(in.nextToken() == JsonToken.END_OBJECT && in.nextToken() == null);
        return page;
    }

    private Page collection() throws IOException {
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
        return new Page(Optional.ofNullable(next), count, continuations);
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
        out.flush();
        records.accept(
                fault == null ? new Document(key(), Json.wrap(bytes.toByteArray())) : new Rejected(key(), fault));
        bytes.reset();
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
    private void members(@Nullable String firstName, Layout layout, boolean keyed) throws IOException {
        out.writeStartObject();
        Layout.Slot slot = firstName == null ? null : layout.slot(firstName, null);
        while (slot != null) {
            member(slot, keyed);
            Layout.Slot likely = slot.successor;
            if (likely != null && in.nextFieldName(likely.name)) {
                slot = likely;
            } else {
                JsonToken token = likely == null ? in.nextToken() : in.currentToken();
                slot = token == JsonToken.FIELD_NAME ? layout.slot(in.currentName(), slot) : null;
            }
        }
        out.writeEndObject();
    }

    private void member(Layout.Slot slot, boolean keyed) throws IOException {
        JsonToken token = in.nextToken();
        EdmType type = slot.type;
        if (type != null && token.isScalarValue()) {
            out.writeFieldName(slot.name);
            if (keyed && slot.keyIndex >= 0 && token != JsonToken.VALUE_NULL) {
                key[slot.keyIndex] = respelled(type);
            } else {
                scalar(token, type);
            }
        } else if (slot.name.getValue().equals("__metadata")) {
            in.skipChildren();
        } else {
            value(slot.name, slot.inner);
        }
    }

    /** Writes the value at hand, under its name unless it is in an array. A deferred link is left out. */
    private void value(@Nullable SerializedString name, Layout layout) throws IOException {
        JsonToken token = in.currentToken();
        if (token == JsonToken.START_OBJECT && in.nextFieldName(DEFERRED)) {
            do {
                in.nextToken();
                in.skipChildren();
            } while (in.nextFieldName() != null);
            return;
        }
        boolean hasMembers = token == JsonToken.START_OBJECT && in.hasToken(JsonToken.FIELD_NAME);
        String first = hasMembers ? in.currentName() : null;
        if (name != null) {
            out.writeFieldName(name);
        }
        if (isWrapper(first)) {
            expandedCollection(layout);
        } else if (token == JsonToken.START_OBJECT) {
            members(first, layout, false);
        } else if (token == JsonToken.START_ARRAY) {
            array(layout);
        } else {
            copy(token);
        }
    }

    private void expandedCollection(Layout layout) throws IOException {
        boolean hasResults = false;
        for (String name = in.currentName(); name != null; name = in.nextFieldName()) {
            JsonToken token = in.nextToken();
            if (name.equals("results") && token == JsonToken.START_ARRAY) {
                hasResults = true;
                array(layout);
            } else if (name.equals("__next") && token == JsonToken.VALUE_STRING) {
                continuations.add(
                        new Page.Continuation(row, out.getOutputContext().pathAsPointer(), in.getText(), layout));
            } else {
                in.skipChildren();
            }
        }
        require(hasResults);
    }

    private void array(Layout layout) throws IOException {
        out.writeStartArray();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            value(null, layout);
        }
        out.writeEndArray();
    }

    private void copy(JsonToken token) throws IOException {
        if (token.isNumeric()) {
            out.writeNumber(in.getText());
        } else {
            out.copyCurrentEvent(in);
        }
    }

    private void scalar(JsonToken token, EdmType type) throws IOException {
        if (token == JsonToken.VALUE_NULL) {
            out.writeNull();
        } else if (type == EdmType.STRING) {
            out.writeString(in.getTextCharacters(), in.getTextOffset(), in.getTextLength());
        } else {
            respelled(type);
        }
    }

    /** Writes the value at hand as its type, and returns its text. */
    private @Nullable String respelled(EdmType type) throws IOException {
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
            out.writeNull();
            if (!sent.isEmpty()) {
                noteFault(sent, type);
            }
        } else if (type == EdmType.BOOLEAN) {
            out.writeBoolean(text.equals("true"));
        } else if (type.shape() == Scalar.INTEGER || type.shape() == Scalar.DECIMAL) {
            out.writeNumber(text);
        } else {
            out.writeString(text);
        }
        return text;
    }

    private void noteFault(String sent, EdmType type) {
        if (fault == null && type.shape() instanceof Scalar scalar) {
            fault = "The field %s holds '%s', which is no %s value."
                    .formatted(
                            out.getOutputContext().pathAsPointer().toString().substring(1),
                            sent.substring(0, Math.min(sent.length(), MOST_QUOTED)),
                            scalar.label());
        }
    }
}
