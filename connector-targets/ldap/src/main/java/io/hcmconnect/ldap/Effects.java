package io.hcmconnect.ldap;

import com.unboundid.ldap.sdk.AddRequest;
import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.DeleteRequest;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.LDAPRequest;
import com.unboundid.ldap.sdk.Modification;
import com.unboundid.ldap.sdk.ModificationType;
import com.unboundid.ldap.sdk.ModifyDNRequest;
import com.unboundid.ldap.sdk.ModifyRequest;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells whether the directory holds what a write asked for, which is why it would refuse the same write again. */
record Effects(Session session, String idAttribute) {
    boolean show(LDAPRequest request) {
        if (request instanceof AddRequest add) {
            // An entry with that name may belong to somebody else of the same name.
            return entry(add.getDN())
                    .filter(entry -> Objects.equals(
                            entry.getAttributeValue(idAttribute), add.toEntry().getAttributeValue(idAttribute)))
                    .isPresent();
        } else if (request instanceof DeleteRequest delete) {
            return entry(delete.getDN()).isEmpty();
        } else if (request instanceof ModifyDNRequest rename) {
            DN parent = rename.getNewSuperiorDN() == null
                    ? DnText.parse(rename.getDN()).getParent()
                    : DnText.parse(rename.getNewSuperiorDN());
            DN renamed = new DN(DnText.parse(rename.getNewRDN()).getRDN(), parent);
            return entry(rename.getDN()).isEmpty()
                    && session.entry(renamed, "1.1").isPresent();
        }
        ModifyRequest modify = (ModifyRequest) request;
        return entry(modify.getDN())
                .filter(entry -> modify.getModifications().stream().allMatch(change -> isSwapped(entry, change)))
                .isPresent();
    }

    /** A replacement can be repeated, so a refusal of one is never that of a repeat. */
    private static boolean isSwapped(Entry entry, Modification change) {
        boolean adds = change.getModificationType().equals(ModificationType.ADD);
        return !change.getModificationType().equals(ModificationType.REPLACE)
                && Stream.of(change.getValues())
                        .map(DnText::parse)
                        .allMatch(link -> adds
                                == Stream.ofNullable(entry.getAttributeValues(change.getAttributeName()))
                                        .flatMap(Stream::of)
                                        .map(DnText::parse)
                                        .anyMatch(link::equals));
    }

    private Optional<Entry> entry(String dn) {
        return session.entry(DnText.parse(dn), idAttribute, EntryType.MANAGER);
    }
}
