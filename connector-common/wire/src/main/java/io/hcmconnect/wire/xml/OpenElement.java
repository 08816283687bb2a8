package io.hcmconnect.wire.xml;

import io.hcmconnect.engine.json.JsonOutput;
import org.jspecify.annotations.Nullable;

/** What is known of the element that is open at one depth. It serves each element at that depth in turn. */
final class OpenElement {
    final @Nullable OpenElement parent;
    final OpenObject object;
    private final JsonOutput out;
    private @Nullable OpenElement child;

    MemberPlan slot;

    @Nullable
    WantedPaths wanted;

    /** The slot of its latest child; null until it has one. */
    @Nullable
    MemberPlan latest;

    /** Where its attributes start among those that wait. */
    int firstAttribute;
    /** Where its text starts in the {@link OpenText}. */
    int text;
    /** Where the text since its latest tag starts. */
    int latestText;

    boolean nil;

    /** Whether a child was left out. It is then an object, even if it has no member. */
    boolean pruned;
    /** If it is an old value, the object that takes it. */
    @Nullable
    OpenObject oldValueIn;
    /** If it is an old value, where that starts in the output. */
    int start;

    OpenElement(@Nullable OpenElement parent, MemberPlan slot, JsonOutput out) {
        this.parent = parent;
        this.slot = slot;
        this.out = out;
        object = new OpenObject(out);
    }

    /** Resets this instance, so that it can be reused for another element. */
    void open(MemberPlan slot, @Nullable WantedPaths wanted, int text, int firstAttribute) {
        this.slot = slot;
        this.wanted = wanted;
        this.text = text;
        this.firstAttribute = firstAttribute;
        latest = null;
        latestText = text;
        oldValueIn = null;
        nil = false;
        pruned = false;
    }

    /** The one at the next depth. */
    OpenElement child() {
        if (child == null) {
            child = new OpenElement(this, slot, out);
        }
        return child;
    }

    /** JSON names with slashes between them; empty for the record. */
    String path() {
        return parent == null ? "" : parent.pathOf(slot);
    }

    String pathOf(MemberPlan member) {
        return parent == null ? member.name : path() + "/" + member.name;
    }
}
