package io.hcmconnect.wire.xml;

import java.util.Optional;

/**
 * Which characters XML can carry. Services send others all the same, so the input puts a stand-in for each: one of
 * Unicode's 32 noncharacters from U+FDD0, which are legal in XML and reserved for a program's own use.
 */
public final class XmlText {
    private static final char FIRST_STAND_IN = 0xFDD0;
    /** A tab is legal, so its stand-in is free for the illegal characters that are not controls. */
    private static final int OTHER = '\t';

    private XmlText() {}

    public static boolean isLegal(int character) {
        return character < ' '
                ? character == '\t' || character == '\n' || character == '\r'
                : character < 0xD800
                        || (character >= 0xE000 && character <= 0xFFFD)
                        || (character >= 0x10000 && character <= Character.MAX_CODE_POINT);
    }

    static int standIn(int illegal) {
        return FIRST_STAND_IN + (illegal < ' ' ? illegal : OTHER);
    }

    /** Describes the first illegal character that the text held. */
    static Optional<String> firstIllegal(String text) {
        return text.chars()
                .filter(XmlText::isStandIn)
                .map(XmlText::original)
                .mapToObj(character ->
                        character < ' ' ? "the control character U+%04X".formatted(character) : "a character")
                .findFirst();
    }

    /** Puts control characters back, and U+FFFD for the other illegal ones. */
    static String restore(String text) {
        StringBuilder restored = new StringBuilder(text.length());
        text.chars()
                .forEach(character -> restored.append((char) (isStandIn(character) ? original(character) : character)));
        return restored.toString();
    }

    private static boolean isStandIn(int character) {
        return character >= FIRST_STAND_IN && character < FIRST_STAND_IN + ' ';
    }

    private static int original(int standIn) {
        return standIn == FIRST_STAND_IN + OTHER ? 0xFFFD : standIn - FIRST_STAND_IN;
    }
}
