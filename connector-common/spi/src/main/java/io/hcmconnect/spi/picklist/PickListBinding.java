package io.hcmconnect.spi.picklist;

/**
 * Says that a field holds options of a list.
 *
 * @param form how the service spells them in this field
 */
public record PickListBinding(String listId, PickListForm form) {}
