package io.hcmconnect.flows.definition;

/**
 * A value in a flow file.
 *
 * @param key with the keys above it, joined by dots
 */
public record Stated(String key, int line, String text) {
    Stated withText(String other) {
        return new Stated(key, line, other);
    }
}
