package io.hcmconnect.wire.xml;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.BufferRecycler;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Scalar;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Writes a record's {@link Node}s as JSON. */
final class RecordWriter {
    private static final String VALUE = "value";

    private final JsonGenerator json;

    private RecordWriter(JsonGenerator json) {
        this.json = json;
    }

    static Json write(Node record) {
        BufferRecycler buffers = JsonTrees.FACTORY._getBufferRecycler();
        try (ByteArrayBuilder bytes = new ByteArrayBuilder(buffers)) {
            try (JsonGenerator json = JsonTrees.FACTORY.createGenerator(bytes)) {
                new RecordWriter(json).object(record);
            }
            return Json.wrap(bytes.getClearAndRelease());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            buffers.releaseToPool();
        }
    }

    private void value(Node node) throws IOException {
        String text = node.text;
        if (node.firstMember != null) {
            object(node);
        } else if (node.nil && text == null) {
            json.writeNull();
        } else if (node.slot.structured && (text == null || text.isBlank() || node.slot.shape.slot(VALUE).known)) {
            object(node);
        } else {
            scalar(node.slot.scalar, text == null ? "" : text);
        }
    }

    private void object(Node node) throws IOException {
        json.writeStartObject();
        if (node.text != null || node.nil) {
            ownText(node);
        }
        for (Node member = node.firstMember; member != null; member = member.nextMember) {
            json.writeFieldName(member.slot.jsonName);
            if (member.slot.repeated || member.nextRepeat != null) {
                json.writeStartArray();
                for (Node repeat = member; repeat != null; repeat = repeat.nextRepeat) {
                    value(repeat);
                }
                json.writeEndArray();
            } else {
                value(member);
            }
        }
        json.writeEndObject();
    }

    private void ownText(Node node) throws IOException {
        String text = node.text;
        Slot slot = node.slot.structured ? node.slot.shape.slot(VALUE) : node.slot;
        if (text != null && node.slot.structured && !slot.known && text.isBlank()) {
            return;
        }
        json.writeFieldName(node.member(VALUE) == null ? VALUE : "#text");
        if (text == null) {
            json.writeNull();
        } else {
            scalar(slot.scalar, text);
        }
    }

    private void scalar(Scalar type, String text) throws IOException {
        String spelled = type == Scalar.TEXT ? null : Scalars.spell(type, text);
        if (spelled != null && Scalars.isBare(type)) {
            json.writeRawValue(spelled);
        } else {
            json.writeString(spelled == null ? text : spelled);
        }
    }
}
