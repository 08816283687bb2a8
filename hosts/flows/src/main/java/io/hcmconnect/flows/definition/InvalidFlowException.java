package io.hcmconnect.flows.definition;

import io.hcmconnect.engine.yaml.YamlText;
import io.hcmconnect.spi.ConnectorException;
import java.util.List;

/** All the mistakes of a flow file, in the order of their lines. */
public final class InvalidFlowException extends ConnectorException {
    private final List<FlowMistake> mistakes;

    InvalidFlowException(String file, List<FlowMistake> mistakes) {
        super(
                Kind.INVALID,
                String.valueOf(invalid(mistakes.stream()
                                .map(mistake -> YamlText.mistake(
                                        file, mistake.line(), mistake.key() + ": " + mistake.problem()))
                                .toList())
                        .getMessage()));
        this.mistakes = mistakes;
    }

    public List<FlowMistake> mistakes() {
        return mistakes;
    }
}
