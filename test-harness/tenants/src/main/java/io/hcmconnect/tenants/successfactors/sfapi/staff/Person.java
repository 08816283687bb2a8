package io.hcmconnect.tenants.successfactors.sfapi.staff;

import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Identity;
import java.util.List;
import java.util.Locale;

/**
 * Someone with one or more of the company's records, as known at one moment.
 *
 * @param records oldest first; never empty
 */
public record Person(List<History> records) {
    private static final int FIRST_ID = 1000;

    /** The worker ID. */
    public String externalId() {
        return first().workerId();
    }

    public String personId() {
        return Integer.toString(FIRST_ID + first().index());
    }

    public String uuid() {
        return first().wid().toUpperCase(Locale.ROOT);
    }

    public Identity first() {
        return records.get(0).identity();
    }

    /** The record that has the name, address and contacts. */
    public History latest() {
        return records.get(records.size() - 1);
    }

    static int indexOf(int personId) {
        return personId - FIRST_ID;
    }
}
