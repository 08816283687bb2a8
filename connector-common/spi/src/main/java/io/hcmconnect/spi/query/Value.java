package io.hcmconnect.spi.query;

import io.hcmconnect.spi.ConnectorException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.UUID;

/**
 * An operand. Validation gives it its field's type, so text can stand for any of the others, and a connector sees only
 * the kind that fits the field.
 */
public sealed interface Value {
    /** Without quotes, in the spelling that records use. */
    String text();

    /** Takes text, a boolean, a number, an enum constant, or a date or time from {@code java.time}. */
    static Value of(Object value) {
        if (value instanceof Value known) {
            return known;
        } else if (value instanceof CharSequence || value instanceof UUID) {
            return new Text(value.toString());
        } else if (value instanceof Enum<?> constant) {
            return new Text(constant.name());
        } else if (value instanceof Boolean flag) {
            return new Bool(flag);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return new Decimal(new BigDecimal(number.toString()));
        } else if (value instanceof LocalDate date) {
            return new Day(date);
        } else if (value instanceof LocalDateTime dateTime) {
            return new WallClock(dateTime);
        } else if (value instanceof LocalTime time) {
            return new TimeOfDay(time);
        } else if (value instanceof Instant || value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
            return new Moment(Instant.from((TemporalAccessor) value));
        }
        throw ConnectorException.invalid(
                value == null
                        ? "A filter cannot compare with null; use isNull()."
                        : "A filter cannot compare with this "
                                + value.getClass().getName() + ".");
    }

    record Text(String text) implements Value {}

    record Bool(boolean value) implements Value {
        @Override
        public String text() {
            return Boolean.toString(value);
        }
    }

    /** For integer fields too. */
    record Decimal(BigDecimal value) implements Value {
        @Override
        public String text() {
            return value.toPlainString();
        }
    }

    record Day(LocalDate value) implements Value {
        @Override
        public String text() {
            return value.toString();
        }
    }

    /** A date and time without a zone. */
    record WallClock(LocalDateTime value) implements Value {
        @Override
        public String text() {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(value);
        }
    }

    record Moment(Instant value) implements Value {
        @Override
        public String text() {
            return value.toString();
        }
    }

    record TimeOfDay(LocalTime value) implements Value {
        @Override
        public String text() {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(value);
        }
    }
}
