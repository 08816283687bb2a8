package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.mapping.Message;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.write.ExecuteOperation;
import java.util.List;
import java.util.stream.Collectors;

/** A connector's operation, called once for each row. */
final class ExecuteDestination extends OneByOne {
    private final ExecuteOperation executions;
    private final String operation;

    ExecuteDestination(ExecuteOperation executions, String operation) {
        this.executions = executions;
        this.operation = operation;
    }

    @Override
    public void check(Message message) {
        Bodies.blamingTheRecord(() -> plan(List.of(message)));
    }

    @Override
    public Plan plan(List<Message> messages) {
        return messages.stream()
                .flatMap(message -> message.rows().stream())
                .map(row -> executions.plan(operation, row))
                .reduce(new Plan(List.of(), List.of()), Plan::and);
    }

    @Override
    void send(Message message) {
        boolean begun = false;
        for (Json row : message.rows()) {
            try {
                requireSuccess(execute(row));
            } catch (ConnectorException e) {
                throw begun && e.kind() == ConnectorException.Kind.RECORD
                        ? new OutcomeUnknownException("Only some of its rows were written. " + e.getMessage())
                        : e;
            }
            begun = true;
            answered();
        }
    }

    private static void requireSuccess(List<ReadItem> reply) {
        String errors = reply.stream()
                .filter(Rejected.class::isInstance)
                .map(item -> ((Rejected) item).reason())
                .collect(Collectors.joining(" "));
        if (!errors.isEmpty()) {
            throw Bodies.refusal(errors);
        }
    }

    private List<ReadItem> execute(Json row) {
        try {
            return executions.execute(operation, row).toList();
        } catch (ConnectorException e) {
            throw e.kind() == ConnectorException.Kind.REFUSED ? Bodies.refusal(String.valueOf(e.getMessage())) : e;
        }
    }
}
