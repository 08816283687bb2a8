package io.hcmconnect.successfactors.sfapi.report;

import io.hcmconnect.engine.limit.DecompressionLimit;
import io.hcmconnect.engine.limit.HeapLimit;
import io.hcmconnect.engine.limit.MeteredInput;
import io.hcmconnect.engine.spill.TempFiles;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.successfactors.sfapi.session.SfapiReplies;
import io.hcmconnect.successfactors.sfapi.session.SfapiRequest;
import io.hcmconnect.successfactors.sfapi.session.SfapiSession;
import io.hcmconnect.wire.xml.XmlReader;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.ZipInputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A job's result in a private temporary file, so that no row is delivered before all of them have arrived. */
final class ReportFile implements AutoCloseable {
    private static final byte[] ZIP_SIGNATURE = {'P', 'K', 3, 4};

    private static final int CDATA_CHUNK = 64 << 10;

    private final FileChannel base64 = TempFiles.open();

    void download(SfapiSession session, String taskId) {
        SfapiRequest message = SfapiRequest.getJobResultEmbedded(taskId);
        session.download(message, reply -> keep(reply.body(), message.replyName()));
    }

    /** The CSV, unzipped if need be. The caller closes it, and can then ask for it again. */
    InputStream csv() throws IOException {
        InputStream encoded = new BufferedInputStream(TempFiles.fromStart(base64));
        InputStream file = new BufferedInputStream(Base64.getMimeDecoder().wrap(encoded));
        file.mark(ZIP_SIGNATURE.length);
        boolean zipped = Arrays.equals(file.readNBytes(ZIP_SIGNATURE.length), ZIP_SIGNATURE);
        file.reset();
        return zipped ? new SoleEntry(file, base64.size() / 4 * 3) : file;
    }

    @Override
    public void close() throws IOException {
        base64.close();
    }

    /** Uses the JDK's parser, which gives a long text in pieces. */
    private long keep(InputStream body, String element) throws IOException, XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty("jdk.xml.cdataChunkSize", CDATA_CHUNK);
        MeteredInput metered = new MeteredInput(body, HeapLimit.TREE, "A tag or comment in the reply");
        XMLStreamReader xml = factory.createXMLStreamReader(metered);
        OutputStream file = new BufferedOutputStream(Channels.newOutputStream(base64.truncate(0)));
        boolean inside = false;
        int depth = 0;
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.DTD) {
                throw new ConnectorException(
                        ConnectorException.Kind.INCOMPLETE, "The reply's XML uses a DTD, which is never read.");
            }
            depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
            if (depth > XmlReader.MAX_DEPTH) {
                throw new ConnectorException(
                        ConnectorException.Kind.LIMIT,
                        "The reply's XML nests deeper than the limit of " + XmlReader.MAX_DEPTH + ".");
            }
            metered.nextRecord();
            if (xml.hasName() && xml.getLocalName().equals(element)) {
                inside = xml.isStartElement();
            } else if (inside && xml.isCharacters()) {
                file.write(xml.getText().getBytes(StandardCharsets.US_ASCII));
            }
        }
        file.flush();
        if (base64.size() == 0) {
            throw SfapiReplies.incomplete("the report's file");
        }
        return base64.size();
    }

    /** The one file in a zip. A second would hold rows that nobody reads. */
    private static final class SoleEntry extends ZipInputStream {
        private final long packed;
        private long unpacked;

        SoleEntry(InputStream zip, long packed) throws IOException {
            super(zip);
            this.packed = packed;
            getNextEntry();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = super.read(bytes, offset, length);
            unpacked += Math.max(count, 0);
            if (DecompressionLimit.isTooGreat(packed, unpacked)) {
                throw DecompressionLimit.exceededBy("The report");
            } else if (count < 0 && getNextEntry() != null) {
                throw new IOException("its zip holds more than one file");
            }
            return count;
        }
    }
}
