package io.hcmconnect.spi.picklist;

import io.hcmconnect.spi.ConnectorException;
import java.util.List;

/** A tenant's pick lists, cached. An unknown list is a {@link ConnectorException} of kind {@code INVALID}. */
public interface PickLists {
    /** The locale of labels. */
    String locale();

    List<PickListOption> options(String listId);

    /** @throws ConnectorException of kind {@code RECORD} if the value is unknown or ambiguous; never gives a blank */
    String translate(String listId, String value, PickListForm from, PickListForm to);
}
