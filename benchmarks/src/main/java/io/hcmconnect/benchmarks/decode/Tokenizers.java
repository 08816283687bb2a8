package io.hcmconnect.benchmarks.decode;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.hcmconnect.benchmarks.peers.Decoder;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamReader;

/** The limit of any decoder on these libraries: they step through the tokens, ask for no value, and write nothing. */
final class Tokenizers {
    private Tokenizers() {}

    static Decoder xml() {
        XMLInputFactory factory = new InputFactoryImpl();
        return (page, lines) -> {
            XMLStreamReader xml = factory.createXMLStreamReader(page);
            while (xml.hasNext()) {
                xml.next();
            }
            xml.close();
        };
    }

    static Decoder json() {
        JsonFactory factory = new JsonFactory();
        return (page, lines) -> {
            try (JsonParser json = factory.createParser(page)) {
                json.nextToken();
                json.skipChildren();
            }
        };
    }
}
