package io.hcmconnect.spi.metadata;

/**
 * A line in the list of objects.
 *
 * @param name as {@link Browser#describe} takes it
 * @param category the API or service that it belongs to
 * @param label empty if the service gives none
 */
public record ObjectSummary(String name, String category, String label) {}
