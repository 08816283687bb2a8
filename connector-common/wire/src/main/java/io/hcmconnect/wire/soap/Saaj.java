package io.hcmconnect.wire.soap;

import com.sun.xml.messaging.saaj.soap.ver1_1.SOAPMessageFactory1_1Impl;
import com.sun.xml.messaging.saaj.soap.ver1_2.SOAPMessageFactory1_2Impl;
import jakarta.xml.soap.MessageFactory;
import jakarta.xml.soap.SOAPException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Our own SAAJ, whichever a host may bring. */
final class Saaj {
    static final MessageFactory SOAP_1_1 = new SOAPMessageFactory1_1Impl();
    static final MessageFactory SOAP_1_2 = new SOAPMessageFactory1_2Impl();

    interface Call<T> {
        T run() throws SOAPException, IOException;
    }

    private Saaj() {}

    /** For work in memory, which fails only through a mistake in the calling code. */
    static <T> T call(Call<T> call) {
        try {
            return call.run();
        } catch (SOAPException | IOException e) {
            throw new IllegalStateException("A SOAP message cannot be built.", e);
        }
    }

    static List<Element> children(Node parent) {
        List<Element> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element element) {
                children.add(element);
            }
        }
        return children;
    }
}
