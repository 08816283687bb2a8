package io.hcmconnect.wire.xml;

import io.hcmconnect.engine.json.JsonOutput;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One name within a {@link TranscodingPlan}, with all that writing it needs worked out beforehand. */
final class MemberPlan {
    static final String VALUE = "value";
    /** The number of every name that its shape does not remember. */
    static final int UNNUMBERED = 0;

    final String name;
    /** Unique within its shape, unless it is {@link #UNNUMBERED}. */
    final int number;
    /** What stands before its value in JSON, as an object's first member. */
    final byte[] opening;
    /** The same, as a later member. */
    final byte[] following;
    /** Whether the schema has it. */
    final boolean known;

    final boolean structured;
    final boolean repeated;
    final Scalar scalar;
    final TranscodingPlan shape;
    /** Whether its text is written as it was sent. */
    final boolean verbatim;
    /** The sibling whose old value this is. */
    final @Nullable MemberPlan oldValueOf;

    /** The name of the child that would hold its old value. */
    final @Nullable String oldValueChild;
    /** Texts that the dialect replaces in it. */
    private final @Nullable Map<String, String> spellings;

    /** The sibling that last came after it. A guess, so a thread that reads a stale one loses only time. */
    @Nullable
    MemberPlan successor;

    MemberPlan(String name, int number, @Nullable Field field, TranscodingPlan shape, @Nullable MemberPlan oldValueOf) {
        XmlDialect dialect = shape.dialect();
        // The parser interns names, so equal ones are then found at the first comparison.
        this.name = name.intern();
        this.number = number;
        this.shape = shape;
        this.oldValueOf = oldValueOf;
        known = field != null;
        repeated = field != null && field.repeated();
        structured = field != null && field.type() instanceof Structure;
        scalar = field != null && field.type() instanceof Scalar single ? single : Scalar.TEXT;
        opening = JsonOutput.before('{', name, repeated);
        following = JsonOutput.before(',', name, repeated);
        oldValueChild = structured
                ? null
                : dialect.oldValues().map(names -> names.child().intern()).orElse(null);
        spellings = dialect.spellings().get(name);
        verbatim = XsdValues.isVerbatim(scalar) && spellings == null;
    }

    /** The slot of the text beside its attributes or children. */
    MemberPlan text() {
        return shape.slot(VALUE);
    }

    /** Null for text that is not of its type. */
    @Nullable
    String spell(String text) {
        String replacement = spellings == null ? null : spellings.get(text);
        return replacement != null ? replacement : XsdValues.spell(scalar, text);
    }
}
