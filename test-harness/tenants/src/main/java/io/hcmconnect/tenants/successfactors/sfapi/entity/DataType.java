package io.hcmconnect.tenants.successfactors.sfapi.entity;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;

/** SFAPI's types. A value is a String, LocalDate, Instant, Number, Boolean or byte array. */
public enum DataType {
    STRING,
    DATE,
    DATETIME,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    BOOLEAN,
    BINARY;

    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** A value as replies spell it. */
    public static String text(Object value) {
        if (value instanceof Instant instant) {
            return TIMESTAMP.format(instant);
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value.toString();
    }

    /** Orders two values of this type. Text goes by UTF-16 code unit, so letter case matters. */
    public int compare(Object left, Object right) {
        return switch (this) {
            case STRING, BINARY -> text(left).compareTo(text(right));
            case DATE -> ((LocalDate) left).compareTo((LocalDate) right);
            case DATETIME -> ((Instant) left).compareTo((Instant) right);
            case INT, LONG, FLOAT, DOUBLE ->
                new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
            case BOOLEAN -> ((Boolean) left).compareTo((Boolean) right);
        };
    }

    /** The value that a literal stands for, if it suits this type. Numbers and Booleans may be quoted. */
    Optional<Object> valueOf(Object literal) {
        String text = literal.toString();
        return switch (this) {
            case STRING -> Optional.of(literal).filter(String.class::isInstance);
            case DATE -> Optional.of(literal).filter(LocalDate.class::isInstance);
            case DATETIME -> Optional.of(literal).filter(Instant.class::isInstance);
            case INT, LONG -> text.matches("-?\\d+") ? Optional.of(new BigDecimal(text)) : Optional.empty();
            case FLOAT, DOUBLE ->
                text.matches("-?\\d+(\\.\\d+)?") ? Optional.of(new BigDecimal(text)) : Optional.empty();
            case BOOLEAN -> text.matches("true|false") ? Optional.of(Boolean.valueOf(text)) : Optional.empty();
            case BINARY -> Optional.empty();
        };
    }

    /** The name that describe gives it. */
    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
