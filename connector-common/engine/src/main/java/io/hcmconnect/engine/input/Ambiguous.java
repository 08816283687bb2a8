package io.hcmconnect.engine.input;

/** A value can be read in two ways. The message follows the field's name and the value. */
public final class Ambiguous extends Exception {
    Ambiguous(String message) {
        super(message, null, false, false);
    }
}
