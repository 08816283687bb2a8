package io.hcmconnect.spi.query;

/** How a filter compares a field. */
public enum Operator {
    EQ("="),
    NE("!="),
    LT("<"),
    LE("<="),
    GT(">"),
    GE(">="),
    IN("in"),
    /** {@code %} stands for any text. */
    LIKE("like"),
    IS_NULL("is null"),
    IS_NOT_NULL("is not null");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    /** As the text form spells it. */
    public String symbol() {
        return symbol;
    }
}
