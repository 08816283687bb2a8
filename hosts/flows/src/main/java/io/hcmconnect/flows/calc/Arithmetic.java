package io.hcmconnect.flows.calc;

import io.hcmconnect.spi.metadata.Scalar;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Exact sums of numbers, and calendar sums of dates in one zone. */
record Arithmetic(ZoneId zone) {
    static final String DIVISION_BY_ZERO =
            "the calculation divides by zero. Test the divisor first, as in hours == 0 ? 0 : pay / hours.";

    Object add(Object left, Object right) {
        if (left instanceof String || right instanceof String) {
            return Operands.text(left) + Operands.text(right);
        } else if (left instanceof List<?> list) {
            return Stream.concat(list.stream(), Operands.members(right).stream())
                    .toList();
        } else if (right instanceof Period span) {
            return shift(left, span);
        } else if (right instanceof Duration length) {
            return left instanceof Duration other
                    ? other.plus(length)
                    : Operands.as(Instant.class, left).plus(length);
        } else if (left instanceof Duration length) {
            return Operands.as(Instant.class, right).plus(length);
        }
        return exact(left, right, BigDecimal::add);
    }

    Object subtract(Object left, Object right) {
        if (right instanceof Period span) {
            return shift(left, span.negated());
        } else if (right instanceof Duration length) {
            return add(left, length.negated());
        } else if (right instanceof Instant start) {
            return Duration.between(start, Operands.as(Instant.class, left));
        }
        return exact(left, right, BigDecimal::subtract);
    }

    /** Whole numbers give a whole number. */
    static Object exact(Object left, Object right, BinaryOperator<BigDecimal> operation) {
        BigDecimal result = operation.apply(Operands.number(left), Operands.number(right));
        return left instanceof Long && right instanceof Long ? (Object) result.longValueExact() : result;
    }

    static BigDecimal divide(Object left, Object right) {
        if (Operands.number(right).signum() == 0) {
            throw Operands.failure(DIVISION_BY_ZERO);
        }
        return Operands.number(left).divide(Operands.number(right), MathContext.DECIMAL128);
    }

    /** The day of a date, a timestamp or ISO text. */
    LocalDateTime date(Object value) {
        return wallClock(value).truncatedTo(ChronoUnit.DAYS);
    }

    LocalDateTime wallClock(Object value) {
        if (value instanceof Instant moment) {
            return LocalDateTime.ofInstant(moment, zone);
        }
        return Operands.as(
                LocalDateTime.class,
                value instanceof String text
                        ? Operands.parse(text, Scalar.DATE, "the text that is taken as a date")
                        : value);
    }

    private Object shift(Object start, Period span) {
        if (start instanceof Instant moment) {
            return moment.atZone(zone).plus(span).toInstant();
        }
        return CelRecord.isAbsent(start)
                ? start
                : Operands.as(LocalDateTime.class, start).plus(span);
    }
}
