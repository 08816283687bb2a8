package io.hcmconnect.wire.xml;

import io.hcmconnect.engine.json.JsonOutput;
import io.hcmconnect.spi.ConnectorException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The object being written at one depth. Members go out as they come, which is right unless a name comes again or there
 * are old values. That is known only at the end, and such an object is then taken back and rewritten by {@link
 * MemberRegrouper}.
 */
final class OpenObject {
    private final JsonOutput out;
    /**
     * For each slot number, the {@link #serial} of the latest object that had that member. So the array need not be
     * cleared between objects.
     */
    private long[] seenIn = new long[16];

    private long serial = 1;
    /** The places of the members that came several times in a row, against the schema. */
    private final BitSet several = new BitSet();

    private final List<BufferedMember> oldValues = new ArrayList<>();
    private MemberPlan[] slots = new MemberPlan[16];
    private int[] starts = new int[slots.length];
    private int size;
    private @Nullable MemberPlan last;
    private boolean irregular;

    OpenObject(JsonOutput out) {
        this.out = out;
    }

    boolean isEmpty() {
        return size == 0 && !irregular;
    }

    boolean has(MemberPlan slot) {
        if (slot.number == MemberPlan.UNNUMBERED) {
            return Arrays.stream(slots, 0, size).anyMatch(other -> other.name.equals(slot.name));
        }
        return slot.number < seenIn.length && seenIn[slot.number] == serial;
    }

    /** Writes what stands before a member's value. */
    void member(MemberPlan slot) {
        if (slot == last) {
            out.raw(',');
            if (!slot.repeated) {
                several.set(size - 1);
                irregular = true;
            }
            return;
        }
        endArray();
        if (size == slots.length) {
            grow();
        }
        slots[size] = slot;
        starts[size] = out.position();
        out.raw(size++ == 0 ? slot.opening : slot.following);
        if (slot.number >= seenIn.length) {
            seenIn = Arrays.copyOf(seenIn, 2 * slot.number);
        }
        irregular |= seenIn[slot.number] == serial;
        seenIn[slot.number] = serial;
        last = slot;
    }

    void oldValue(MemberPlan field, byte[] value) {
        if (oldValues.size() >= Transcoder.MAX_FIELDS) {
            throw tooMany();
        }
        oldValues.add(new BufferedMember(field, false, value));
        irregular = true;
    }

    /** Ends the object, and is then ready for the next. */
    void close() {
        endArray();
        if (irregular) {
            MemberRegrouper.write(takeBack(), oldValues, out);
            oldValues.clear();
            several.clear();
        } else if (size == 0) {
            out.raw("{}");
        } else {
            out.raw('}');
        }
        serial++;
        size = 0;
        last = null;
        irregular = false;
    }

    private void endArray() {
        if (last != null && last.repeated) {
            out.raw(']');
        }
    }

    private List<BufferedMember> takeBack() {
        int start = size == 0 ? out.position() : starts[0];
        byte[] written = out.cut(start);
        List<BufferedMember> members = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            MemberPlan slot = slots[i];
            int from = starts[i] - start + slot.following.length;
            int to = (i + 1 < size ? starts[i + 1] - start : written.length) - (slot.repeated ? 1 : 0);
            members.add(new BufferedMember(slot, several.get(i), Arrays.copyOfRange(written, from, to)));
        }
        return members;
    }

    private void grow() {
        if (size >= Transcoder.MAX_FIELDS) {
            throw tooMany();
        }
        slots = Arrays.copyOf(slots, Math.min(2 * size, Transcoder.MAX_FIELDS));
        starts = Arrays.copyOf(starts, slots.length);
    }

    private static ConnectorException tooMany() {
        return new ConnectorException(
                ConnectorException.Kind.LIMIT,
                "An element in the reply is past the limit of " + Transcoder.MAX_FIELDS + " fields.");
    }
}
