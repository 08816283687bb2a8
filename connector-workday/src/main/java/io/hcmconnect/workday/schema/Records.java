package io.hcmconnect.workday.schema;

import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.wire.xml.Dialect;
import io.hcmconnect.wire.xml.Transcoder;

/** How Workday's XML becomes records. */
public final class Records {
    private static final Dialect DIALECT = Dialect.PLAIN.withKeyedChildren(XmlType.ID, XmlType.ID_TYPE);

    private Records() {}

    public static Transcoder transcoder(Structure record) {
        return Transcoder.of(record, DIALECT);
    }
}
