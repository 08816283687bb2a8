package io.hcmconnect.flows.calc;

import com.google.common.base.Throwables;
import dev.cel.common.CelErrorCode;
import dev.cel.runtime.CelEvaluationException;
import io.hcmconnect.spi.ConnectorException;
import java.time.DateTimeException;
import java.util.List;

/** Says why a calculation failed on a record, and how to allow for such a record, in place of CEL's and Java's words. */
final class CelFailures {
    private CelFailures() {}

    /** One of our own failures keeps its kind: a pick list that cannot be loaded is not the record's fault. */
    static ConnectorException explain(CelEvaluationException failure) {
        List<Throwable> causes = Throwables.getCausalChain(failure);
        return causes.stream()
                .filter(ConnectorException.class::isInstance)
                .map(ConnectorException.class::cast)
                .findFirst()
                .orElseGet(() -> Operands.failure(inWords(failure.getErrorCode(), causes.get(causes.size() - 1))));
    }

    private static String inWords(CelErrorCode code, Throwable cause) {
        if (code == CelErrorCode.ATTRIBUTE_NOT_FOUND) {
            return "the calculation's {...} has no entry for '%s'. Add one, or test first, as in key in {...}."
                    .formatted(cause.getMessage());
        } else if (code == CelErrorCode.INDEX_OUT_OF_BOUNDS) {
            return "the list has no member at that position. Positions start at 0. Use first() or last(), or test size() first.";
        } else if (code == CelErrorCode.DIVIDE_BY_ZERO) {
            return Arithmetic.DIVISION_BY_ZERO;
        } else if (code == CelErrorCode.OVERLOAD_NOT_FOUND) {
            return Operands.WRONG_TYPE;
        } else if (code == CelErrorCode.ITERATION_BUDGET_EXCEEDED) {
            return "the calculation goes through too many list members. Filter the lists first.";
        } else if (code == CelErrorCode.BAD_FORMAT) {
            return "a text cannot be converted. timestamp() takes ISO text with a zone, duration() a length such as 90m, and bool() true or false.";
        } else if (code == CelErrorCode.NUMERIC_OVERFLOW
                || cause instanceof ArithmeticException
                || cause instanceof DateTimeException) {
            return "a number or a date is out of range, or a number has decimals where a whole one is needed.";
        } else if (String.valueOf(cause.getMessage()).contains("substring failure")) {
            return "substring() reaches outside the text. For at most so many characters, write left(n) or right(n).";
        }
        return "the calculation cannot be worked out for this record: "
                + String.valueOf(cause.getMessage()).replaceFirst("^evaluation error[^:]*: ", "");
    }
}
