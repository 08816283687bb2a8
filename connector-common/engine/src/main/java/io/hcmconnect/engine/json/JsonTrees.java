package io.hcmconnect.engine.json;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.ValueNode;
import io.hcmconnect.engine.limit.ValueLimit;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.SupportedFor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;

/** Reads and writes JSON so that numbers keep their digits. */
@SupportedFor(CONNECTORS)
public final class JsonTrees {
    /** Reading a tree with a larger one throws a {@link NumberFormatException}. */
    public static final int MAX_EXPONENT = 1000;

    /** For streaming. It does not load the mapper, which is slow to start. */
    public static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxStringLength(64 << 20).build())
            .build();

    /** Numbers are written out in full, so {@code 1e999999999} would be a gigabyte of zeros. */
    private static final class Nodes extends JsonNodeFactory {
        @Override
        public ValueNode numberNode(BigDecimal number) {
            if (number != null && Math.abs((long) number.scale()) > MAX_EXPONENT) {
                throw new NumberFormatException("exponent");
            }
            return super.numberNode(number);
        }
    }

    private static final class Mapper {
        static final ObjectMapper INSTANCE = JsonMapper.builder(FACTORY.copy())
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .nodeFactory(new Nodes())
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .build();
        static final ObjectReader ONE_VALUE =
                INSTANCE.readerFor(JsonNode.class).with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

        private Mapper() {}
    }

    private JsonTrees() {}

    /** Shared: do not configure it. */
    public static ObjectMapper mapper() {
        return Mapper.INSTANCE;
    }

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** @throws ConnectorException of kind {@code INVALID} if it is not one JSON value */
    public static JsonNode read(Json json) {
        try {
            return Mapper.ONE_VALUE.readTree(json.stream());
        } catch (JsonProcessingException e) {
            throw ConnectorException.invalid("This is not JSON: " + e.getOriginalMessage());
        } catch (NumberFormatException e) {
            throw endlessNumber("This JSON");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * A user's JSON object, on one line.
     *
     * @param name what a message calls it
     * @throws ConnectorException of kind {@code INVALID} if it is anything else, has a key twice, or has too many values
     */
    public static Json oneObject(String name, Json text) {
        try (JsonParser parser = Mapper.ONE_VALUE
                .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                .createParser(text.stream())) {
            JsonNode tree = Mapper.ONE_VALUE.readTree(ValueLimit.REQUEST.counting(parser, name));
            if (tree == null || !tree.isObject()) {
                throw ConnectorException.invalid(name + " must hold one JSON object.");
            }
            return write(tree);
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
            throw ConnectorException.invalid(
                    "%s%s: this is not one JSON object: %s".formatted(name, line, e.getOriginalMessage()));
        } catch (NumberFormatException e) {
            throw endlessNumber(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ConnectorException endlessNumber(String subject) {
        return ConnectorException.invalid(
                subject + " has a number whose exponent is past the limit of " + MAX_EXPONENT + ".");
    }

    public static Json write(JsonNode tree) {
        try {
            return Json.wrap(mapper().writeValueAsBytes(tree));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A single value as text, without quotes or an exponent. */
    public static String text(JsonNode value) {
        return value.isBigDecimal() ? value.decimalValue().toPlainString() : value.asText();
    }
}
