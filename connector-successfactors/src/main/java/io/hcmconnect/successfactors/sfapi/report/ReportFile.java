package io.hcmconnect.successfactors.sfapi.report;

import io.hcmconnect.engine.spill.TempFiles;
import io.hcmconnect.successfactors.sfapi.session.Message;
import io.hcmconnect.successfactors.sfapi.session.Session;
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
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A job's result in a private temporary file, so that no row is delivered before all of them have arrived. */
final class ReportFile implements AutoCloseable {
    private static final byte[] ZIP_SIGNATURE = {'P', 'K', 3, 4};

    private final FileChannel base64 = TempFiles.open();

    void download(Session session, String taskId) {
        Message message = Message.getJobResultEmbedded(taskId);
        session.download(message, reply -> keep(reply.body(), message.replyName()));
    }

    /** The CSV, unzipped if need be. The caller closes it. */
    InputStream csv() throws IOException {
        InputStream encoded = new BufferedInputStream(Channels.newInputStream(base64.position(0)));
        InputStream file = new BufferedInputStream(Base64.getMimeDecoder().wrap(encoded));
        file.mark(ZIP_SIGNATURE.length);
        boolean zipped = Arrays.equals(file.readNBytes(ZIP_SIGNATURE.length), ZIP_SIGNATURE);
        file.reset();
        return zipped ? new SoleEntry(file) : file;
    }

    @Override
    public void close() throws IOException {
        base64.close();
    }

    /** Uses the JDK's parser, which gives a long text in pieces. */
    private long keep(InputStream body, String element) throws IOException, XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XMLStreamReader xml = factory.createXMLStreamReader(body);
        OutputStream file = new BufferedOutputStream(Channels.newOutputStream(base64.truncate(0)));
        boolean inside = false;
        while (xml.hasNext()) {
            xml.next();
            if (xml.hasName() && xml.getLocalName().equals(element)) {
                inside = xml.isStartElement();
            } else if (inside && xml.isCharacters()) {
                file.write(xml.getText().getBytes(StandardCharsets.US_ASCII));
            }
        }
        file.flush();
        if (base64.size() == 0) {
            throw Session.incomplete("the report's file");
        }
        return base64.size();
    }

    /** The one file in a zip. A second would hold rows that nobody reads. */
    private static final class SoleEntry extends ZipInputStream {
        SoleEntry(InputStream zip) throws IOException {
            super(zip);
            getNextEntry();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = super.read(bytes, offset, length);
            if (count < 0 && getNextEntry() != null) {
                throw new IOException("its zip holds more than one file");
            }
            return count;
        }
    }
}
