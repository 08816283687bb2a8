package io.hcmconnect.delivery;

import io.hcmconnect.spi.changes.Feed;

/**
 * What a target holds of one record, as far as the ledger knows. Empty text stands for "not known".
 *
 * @param present whether the target may have the record
 * @param hash of the rows; not known after a delta, and a mark that equals no hash while in doubt
 * @param address a hash of how they were sent: the method, address and headers
 * @param fields those that may have a value there
 * @param digest the feed's {@linkplain Feed#digest digest} of the record that the target is in step with
 */
public record TargetCopy(boolean present, String hash, String address, FieldSet fields, String digest) {
    public static final TargetCopy ABSENT = new TargetCopy(false, "", "", FieldSet.NONE, "");
    public static final TargetCopy UNKNOWN = new TargetCopy(true, "", "", FieldSet.NONE, "");

    /** Stands for the hash from an unknown outcome until the next delivery, whatever status the key has in between. */
    public static final String IN_DOUBT = "?";

    boolean isInDoubt() {
        return hash.equals(IN_DOUBT);
    }

    /** Whether sending the other would change nothing. */
    boolean isSameAs(TargetCopy other) {
        // Field hashes say nothing of a message that also depends on the day.
        boolean sameRecord = !digest.isEmpty() && !FieldHashes.isOne(digest) && digest.equals(other.digest);
        boolean sameContent = sameRecord || (!hash.isEmpty() && hash.equals(other.hash));
        return present && sameContent && (address.isEmpty() || address.equals(other.address));
    }

    /** Forgets the content, so that whatever is read next is sent. */
    TargetCopy withoutContent() {
        return new TargetCopy(present, isInDoubt() ? hash : "", address, fields, "");
    }

    /** What is known once the target has been seen to hold the record, or to lack it, otherwise than it was sent. */
    TargetCopy inDispute(FieldSet filled) {
        return new TargetCopy(true, isInDoubt() ? hash : "", address, filled, "");
    }

    TargetCopy withFields(FieldSet other) {
        return new TargetCopy(present, hash, address, other, digest);
    }

    TargetCopy withDigest(String other) {
        return new TargetCopy(present, hash, address, fields, other);
    }

    /** What is known if the target holds either this or the other. */
    TargetCopy orMaybe(TargetCopy other) {
        return new TargetCopy(
                true, IN_DOUBT, address.isEmpty() ? other.address : address, fields.union(other.fields), "");
    }
}
