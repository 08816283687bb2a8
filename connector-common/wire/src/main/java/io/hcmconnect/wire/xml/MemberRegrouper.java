package io.hcmconnect.wire.xml;

import io.hcmconnect.engine.json.JsonOutput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes an object with each name once, in order of first appearance. */
final class MemberRegrouper {
    private final Map<String, List<BufferedMember>> groups = new LinkedHashMap<>();

    private MemberRegrouper(List<BufferedMember> members) {
        members.forEach(this::add);
    }

    /** @param oldValues go in a member of their own; a field that has one is null if it is empty or absent */
    static void write(List<BufferedMember> members, List<BufferedMember> oldValues, JsonOutput out) {
        MemberRegrouper object = new MemberRegrouper(members);
        if (!oldValues.isEmpty()) {
            for (BufferedMember old : oldValues) {
                List<BufferedMember> current = object.groups.get(old.slot().name);
                if (current == null) {
                    object.add(BufferedMember.ofNull(old.slot()));
                } else {
                    current.set(0, current.get(0).nullIfEmpty());
                }
            }
            int start = out.position();
            new MemberRegrouper(
                            oldValues.stream().map(BufferedMember::nullIfEmpty).toList())
                    .write(out);
            object.add(new BufferedMember(oldValues.get(0).slot().shape.oldValuesMember(), false, out.cut(start)));
        }
        object.write(out);
    }

    private void add(BufferedMember member) {
        groups.computeIfAbsent(member.slot().name, name -> new ArrayList<>()).add(member);
    }

    private void write(JsonOutput out) {
        boolean first = true;
        for (List<BufferedMember> group : groups.values()) {
            MemberPlan slot = group.get(0).slot();
            boolean many = group.size() > 1 || group.get(0).several();
            out.raw(first ? slot.opening : slot.following);
            first = false;
            if (many && !slot.repeated) {
                out.raw('[');
            }
            for (int i = 0; i < group.size(); i++) {
                if (i > 0) {
                    out.raw(',');
                }
                out.raw(group.get(i).json());
            }
            if (many || slot.repeated) {
                out.raw(']');
            }
        }
        out.raw('}');
    }
}
