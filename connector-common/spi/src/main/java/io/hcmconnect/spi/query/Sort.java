package io.hcmconnect.spi.query;

/** One field to order by. */
public record Sort(String field, boolean descending) {
    public static Sort asc(String field) {
        return new Sort(field, false);
    }

    public static Sort desc(String field) {
        return new Sort(field, true);
    }

    @Override
    public String toString() {
        return descending ? field + " desc" : field;
    }
}
