package io.hcmconnect.spi.picklist;

/** The three ways to name an option. */
public enum PickListForm {
    /** In the connection's locale. */
    LABEL,
    /** The external code, which is the same in every tenant. */
    CODE,
    /** The option ID, which each tenant generates for itself. */
    ID
}
