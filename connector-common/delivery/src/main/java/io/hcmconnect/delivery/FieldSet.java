package io.hcmconnect.delivery;

import java.math.BigInteger;
import java.util.Base64;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Which fields have a value, as one bit for each path that {@link FieldNames} has numbered. */
public record FieldSet(BigInteger bits) {
    public static final FieldSet NONE = new FieldSet(BigInteger.ZERO);

    public static FieldSet parse(String text) {
        return text.isEmpty()
                ? NONE
                : new FieldSet(new BigInteger(Base64.getDecoder().decode(text)));
    }

    static FieldSet of(BitSet numbers) {
        byte[] magnitude = new byte[(numbers.length() + 7) / 8];
        for (int bit = numbers.nextSetBit(0); bit >= 0; bit = numbers.nextSetBit(bit + 1)) {
            magnitude[magnitude.length - 1 - bit / 8] |= (byte) (1 << (bit % 8));
        }
        return new FieldSet(new BigInteger(1, magnitude));
    }

    public String text() {
        return isEmpty() ? "" : Base64.getEncoder().withoutPadding().encodeToString(bits.toByteArray());
    }

    boolean isEmpty() {
        return bits.signum() == 0;
    }

    boolean contains(int number) {
        return bits.testBit(number);
    }

    FieldSet union(FieldSet other) {
        return new FieldSet(bits.or(other.bits));
    }

    FieldSet without(FieldSet other) {
        return new FieldSet(bits.andNot(other.bits));
    }

    FieldSet filter(IntPredicate test) {
        return isEmpty() ? this : of(numbers().filter(test).collect(BitSet::new, BitSet::set, BitSet::or));
    }

    IntStream numbers() {
        return IntStream.range(0, bits.bitLength()).filter(bits::testBit);
    }
}
