package io.hcmconnect.flows.calc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelVariableResolver;
import io.hcmconnect.engine.path.WithheldFields;
import io.hcmconnect.spi.metadata.Field;
import java.util.Map;
import java.util.Optional;

/**
 * A compiled calculation.
 *
 * @param used the fields and variables that it names
 */
record CelExpression(
        Field result, Declarations names, Map<String, Declarations.Binding> used, CelRuntime.Program program)
        implements Expression {
    @Override
    public JsonNode evaluate(Scope scope) {
        WithheldFields withheld = names.withheldIn(scope);
        CelVariableResolver values = name -> Optional.ofNullable(used.get(name))
                .map(binding -> CelRecord.of(binding.value(scope, withheld), binding.field(), name, withheld));
        try {
            return Operands.json(program.eval(values));
        } catch (CelEvaluationException e) {
            throw CelFailures.explain(e);
        }
    }
}
