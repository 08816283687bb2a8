package io.hcmconnect.wire.io;

import java.io.IOException;
import java.io.InputStream;

/** An input stream that is defined by its reads of many bytes. */
public abstract class BulkInput extends InputStream {
    @Override
    public abstract int read(byte[] into, int offset, int length) throws IOException;

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
