package io.hcmconnect.camel;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.client.WriteBuilder;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.formats.input.InputRow;
import io.hcmconnect.formats.input.InputSettings;
import io.hcmconnect.formats.input.InputTable;
import io.hcmconnect.formats.input.PickListValues;
import io.hcmconnect.formats.input.StreamCopy;
import io.hcmconnect.runtime.options.PickListChoice;
import io.hcmconnect.runtime.options.RequestOptions;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WriteRequest;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/** Writes the rows in the body. A row that is not applied goes to {@code onFailedRow}, or else fails the exchange. */
final class WriteCall implements ProducerCall {
    private static final Setting ACTION = Setting.required("action", Setting.Kind.TEXT, "What to do with the rows.")
            .oneOf("create", "update", "upsert", "delete");
    private static final Setting PICK_LISTS = PickListChoice.CODE.asDefault("How the rows name pick-list options.");
    static final List<Setting> OPTIONS = Stream.concat(
                    Stream.of(HcmComponent.CONNECTION, ACTION, PICK_LISTS, RejectionRouter.ON_FAILED_ROW),
                    InputSettings.ALL.stream())
            .toList();

    private final Settings settings;
    private final WriteRequest request;

    WriteCall(String object, Map<String, String> given) {
        ValidationErrors errors = new ValidationErrors();
        settings = Settings.options(OPTIONS, RequestOptions.without(given, RequestOptions.OPTION), errors);
        errors.throwIfAny();
        request = new WriteRequest(
                object,
                WriteRequest.Action.valueOf(settings.text(ACTION).toUpperCase(Locale.ROOT)),
                RequestOptions.under(given, RequestOptions.OPTION),
                PickListChoice.parse(settings.text(PICK_LISTS)));
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public void perform(Exchange exchange, Connection connection, RejectionRouter rejectionRouter) throws Exception {
        WriteOperation writes = connection
                .writes()
                .orElseThrow(() -> ConnectorException.invalid("This connector takes no writes. Use hcm:execute."));
        WriteBuilder write = new WriteBuilder(writes, request, rejectionRouter.failedRow());
        Message message = exchange.getMessage();
        Object body = MessageBodies.required(message);
        MessageBodies.spend(body);
        if (!MessageBodies.isSerialised(body)) {
            send(write, members(body).map(MessageBodies::row), message);
            return;
        }
        Structure shape = connection.browser().describe(request.object()).record();
        try (InputStream in = MessageBodies.bytes(message);
                StreamCopy copy = new StreamCopy(in)) {
            // Text that a route has read from a file can be cut off like the file.
            InputTable table = body instanceof String && message.getHeader(Exchange.FILE_NAME_CONSUMED) == null
                    ? InputTable.openWhole("The body", copy, shape, settings)
                    : InputTable.open(
                            "The body",
                            copy,
                            shape,
                            new PickListValues(connection.pickLists(), request.pickLists()),
                            settings);
            send(write, table.rows().stream().map(InputRow::json), message);
        }
    }

    @SuppressWarnings("StreamToIterable") // A write goes through its rows once.
    private static void send(WriteBuilder write, Stream<Json> rows, Message message) {
        try (rows) {
            Iterable<Json> once = rows::iterator;
            message.setHeader(HcmHeaders.APPLIED, write.send(once));
        }
    }

    private static Stream<?> members(Object body) {
        if (body instanceof JsonNode tree) {
            // A JSON object is iterable too, over its values.
            return tree.isArray() ? tree.valueStream() : Stream.of(tree);
        } else if (body instanceof Iterable<?> rows) {
            return StreamSupport.stream(rows.spliterator(), false);
        } else if (body instanceof Iterator<?> rows) {
            return StreamSupport.stream(Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false);
        } else if (body instanceof Object[] rows) {
            return Stream.of(rows);
        }
        return body instanceof Stream<?> rows ? rows : Stream.of(body);
    }
}
