package io.hcmconnect.formats.input;

import io.hcmconnect.spi.ConnectorException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Knows a file that is not text by its first bytes. */
final class FileSignature {
    /** How much of a file tells. */
    static final int BYTES = 4;

    private static final String ZIP = "504b0304";
    private static final String COMPOUND_DOCUMENT = "d0cf11e0";

    /** The tag of a packet that can open a message, its length, and then a small number such as a version. */
    private static final Pattern PGP = Pattern.compile("(8[45c]|90|a3|c[1348])(..){0,2}0[1-6].*");

    private FileSignature() {}

    /** Whether a file starts like a zip, as an .xlsx file does. */
    static boolean isZip(byte[] start) {
        return signature(start).equals(ZIP);
    }

    /** @throws ConnectorException of kind {@code INVALID} if a file that starts with these bytes is not text */
    static void refuse(String name, byte[] start) {
        if (isZip(start)) {
            throw ConnectorException.invalid(name + " is a workbook, an Office document or a zip, and not text.");
        } else if (signature(start).equals(COMPOUND_DOCUMENT)) {
            throw ConnectorException.invalid(
                    name
                            + " is a workbook in the old .xls format, or has a password. Save it as .xlsx without one, or as CSV.");
        } else if (PGP.matcher(signature(start)).matches()) {
            throw pgpMessage(name);
        }
    }

    static ConnectorException pgpMessage(String name) {
        return ConnectorException.invalid(name
                + " is a PGP message. Open it with --decrypt-with KEY, or in a flow with 'pgp: {decryptWith: KEY}'.");
    }

    private static String signature(byte[] start) {
        return HexFormat.of().formatHex(start, 0, Math.min(start.length, BYTES));
    }
}
