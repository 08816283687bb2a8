package io.hcmconnect.benchmarks.peers;

import com.ctc.wstx.stax.WstxInputFactory;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.workday.bsvc.GetWorkersRequestType;
import com.workday.bsvc.GetWorkersResponseRootType;
import com.workday.bsvc.GetWorkersResponseType;
import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import javax.xml.datatype.XMLGregorianCalendar;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Woodstox into the generated classes, as CXF does, and those into Jackson. Safe for many threads. */
public final class JaxbDecoder implements Decoder {
    private final XMLInputFactory parsers = new WstxInputFactory();
    private final JAXBContext context;
    private final JsonLines json = new JsonLines(new ObjectMapper()
            // The getters would make an empty list for each one that is absent.
            .setVisibility(PropertyAccessor.ALL, Visibility.NONE)
            .setVisibility(PropertyAccessor.FIELD, Visibility.ANY)
            .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
            .registerModule(new SimpleModule().addSerializer(XMLGregorianCalendar.class, ToStringSerializer.instance)));

    public JaxbDecoder() throws JAXBException {
        parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        context = JAXBContext.newInstance(GetWorkersRequestType.class, GetWorkersResponseRootType.class);
    }

    JAXBContext context() {
        return context;
    }

    @Override
    public void decode(InputStream page, OutputStream lines) throws Exception {
        write(read(page), lines);
    }

    GetWorkersResponseType read(InputStream page) throws XMLStreamException, JAXBException {
        XMLStreamReader xml = parsers.createXMLStreamReader(page);
        try {
            do {
                xml.next();
            } while (!xml.isStartElement() || !xml.getLocalName().equals("Get_Workers_Response"));
            return context.createUnmarshaller()
                    .unmarshal(xml, GetWorkersResponseRootType.class)
                    .getValue();
        } finally {
            xml.close();
        }
    }

    void write(GetWorkersResponseType page, OutputStream lines) throws IOException {
        json.write(page.getResponseData().getWorker(), lines);
    }
}
