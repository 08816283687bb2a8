package io.hcmconnect.spi.query;

/**
 * Nests in each parent, as the array {@code name}, the records of another object whose {@code childField} equals the
 * parent's {@code parentField}. Selected paths that start with the name choose the child's fields.
 */
public record Join(String child, String childField, String parentField, String name) {
    @Override
    public String toString() {
        return child + " on " + childField + "=" + parentField + " as " + name;
    }
}
