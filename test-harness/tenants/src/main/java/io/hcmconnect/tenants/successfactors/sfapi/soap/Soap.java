package io.hcmconnect.tenants.successfactors.sfapi.soap;

/** The two versions of SOAP, each served at a path of its own. */
public enum Soap {
    V11("/sfapi/v1/soap", "http://schemas.xmlsoap.org/soap/envelope/", "text/xml"),
    V12("/sfapi/v1/soap12", "http://www.w3.org/2003/05/soap-envelope", "application/soap+xml");

    public static final String PAYLOAD = "urn:sfobject.sfapi.successfactors.com";
    private static final String FAULT = "urn:fault.sfapi.successfactors.com";

    private final String path;
    private final String namespace;
    private final String mediaType;

    Soap(String path, String namespace, String mediaType) {
        this.path = path;
        this.namespace = namespace;
        this.mediaType = mediaType;
    }

    public String path() {
        return path;
    }

    public String namespace() {
        return namespace;
    }

    public String mediaType() {
        return mediaType;
    }

    /** The whole message that answers a call. */
    public String reply(Node response) {
        return envelope(response.with("xmlns", PAYLOAD).with("xmlns:ns2", FAULT));
    }

    /** The whole message that refuses a call. The sender's mistakes are blamed on the receiver too. */
    public String refusal(Fault fault) {
        Node detail = Node.of(
                        "ns2:SFWebServiceFault",
                        Node.leaf("ns2:errorCode", fault.code()),
                        Node.leaf("ns2:errorMessage", fault.getMessage()))
                .with("xmlns:ns2", FAULT);
        return envelope(
                switch (this) {
                    case V11 ->
                        Node.of(
                                "S:Fault",
                                Node.leaf("faultcode", "S:Server"),
                                Node.leaf("faultstring", fault.getMessage()),
                                Node.of("detail", detail));
                    case V12 ->
                        Node.of(
                                "S:Fault",
                                Node.of("S:Code", Node.leaf("S:Value", "S:Receiver")),
                                Node.of(
                                        "S:Reason",
                                        Node.leaf("S:Text", fault.getMessage()).with("xml:lang", "en")),
                                Node.of("S:Detail", detail));
                });
    }

    private String envelope(Node content) {
        StringBuilder xml = new StringBuilder("<?xml version='1.0' encoding='UTF-8'?>");
        Node.of("S:Envelope", Node.of("S:Body", content))
                .with("xmlns:S", namespace)
                .appendTo(xml);
        return xml.toString();
    }
}
