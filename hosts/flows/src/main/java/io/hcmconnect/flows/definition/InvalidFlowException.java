package io.hcmconnect.flows.definition;

import io.hcmconnect.formats.yaml.YamlParser;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ValidationProblem;
import java.util.List;

/** All the mistakes of a flow file, in the order of their lines. */
public final class InvalidFlowException extends ConnectorException {
    private final List<FlowError> errors;

    public InvalidFlowException(String file, List<FlowError> errors) {
        super(errors.stream()
                .map(error -> ValidationProblem.of(
                        YamlParser.error(file, error.line(), error.key() + ": " + error.problem())))
                .toList());
        this.errors = errors;
    }

    public List<FlowError> errors() {
        return errors;
    }
}
