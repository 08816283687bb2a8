package io.hcmconnect.wire.xml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An element or attribute of the one record being read. Whether a name repeats is known only at its parent's end, so
 * a record is gathered in these before it is written. Members are linked in order of first appearance, and each
 * heads the list of its repeats.
 */
final class Node {
    private static final int MOST_SEARCHED = 200;

    Slot slot;
    /** Null for nil, and where there are members but no text. */
    @Nullable
    String text;

    boolean nil;
    boolean attribute;

    @Nullable
    Node firstMember;

    @Nullable
    Node nextMember;

    @Nullable
    Node nextRepeat;

    private @Nullable Node lastMember;
    private @Nullable Node lastRepeat;
    /** One bit for each member's hash, so that most new names need no search. */
    private long hashes;
    /** Only for a node with so many members that searching would take quadratic time. */
    private @Nullable Map<String, Node> index;

    Node(Slot slot) {
        this.slot = slot;
    }

    /** An attribute that has the name of an element gives way to it, and becomes {@code @name}. */
    void add(Node member) {
        Node namesake = member(member.slot.name);
        if (namesake != null && namesake.attribute == member.attribute) {
            Objects.requireNonNullElse(namesake.lastRepeat, namesake).nextRepeat = member;
            namesake.lastRepeat = member;
            return;
        }
        if (namesake != null) {
            namesake.slot = slot.shape.slot("@" + namesake.slot.name);
            register(namesake);
        }
        if (lastMember == null) {
            firstMember = member;
        } else {
            lastMember.nextMember = member;
        }
        lastMember = member;
        register(member);
    }

    @Nullable
    Node member(String name) {
        int hash = name.hashCode();
        if ((hashes & (1L << hash)) == 0) {
            return null;
        } else if (index != null) {
            return index.get(name);
        }
        int searched = 0;
        Node member = firstMember;
        while (member != null && !(member.slot.hash == hash && member.slot.name.equals(name))) {
            member = member.nextMember;
            searched++;
        }
        if (searched > MOST_SEARCHED) {
            index = new HashMap<>();
            members().forEach(this::register);
        }
        return member;
    }

    /** The first of each name. */
    List<Node> members() {
        List<Node> members = new ArrayList<>();
        for (Node member = firstMember; member != null; member = member.nextMember) {
            members.add(member);
        }
        return members;
    }

    /** Takes out all members, repeats included, so that they can be added again or elsewhere. */
    List<Node> removeMembers() {
        List<Node> removed = new ArrayList<>();
        for (Node member : members()) {
            for (Node repeat = member; repeat != null; repeat = repeat.nextRepeat) {
                removed.add(repeat);
            }
        }
        for (Node node : removed) {
            node.nextMember = null;
            node.nextRepeat = null;
            node.lastRepeat = null;
        }
        firstMember = null;
        lastMember = null;
        index = null;
        hashes = 0;
        return removed;
    }

    private void register(Node member) {
        hashes |= 1L << member.slot.hash;
        if (index != null) {
            index.put(member.slot.name, member);
        }
    }
}
