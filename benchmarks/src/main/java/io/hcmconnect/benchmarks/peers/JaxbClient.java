package io.hcmconnect.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.workday.bsvc.GetWorkersRequestType;
import com.workday.bsvc.GetWorkersResponseType;
import com.workday.bsvc.ResponseFilterType;
import com.workday.bsvc.WorkerResponseGroupType;
import com.workday.bsvc.WorkerType;
import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Marshaller;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URLConnection;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.GZIPInputStream;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.datatype.XMLGregorianCalendar;
import javax.xml.namespace.QName;

/** Extracts all workers with the generated classes, and with no SOAP framework to start or to pass through. */
public final class JaxbClient {
    /** How the names of the jars that it needs begin. */
    public static final List<String> LIBRARIES = List.of(
            "hcm-benchmarks-jaxb",
            "jaxb-",
            "jakarta.xml.bind",
            "jakarta.activation",
            "txw2",
            "istack",
            "woodstox",
            "stax2",
            "jackson-core",
            "jackson-databind",
            "jackson-annotations");

    private static final int BUFFER = 64 << 10;
    private static final QName REQUEST = new QName("urn:com.workday/bsvc", "Get_Workers_Request");
    private static final String START = """
            <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Header>
            <Security xmlns="http://docs.oasis-open.org/wss/2004/01/oasis-200401-wss-wssecurity-secext-1.0.xsd">
            <UsernameToken><Username>user@acme</Username><Password>unchecked</Password></UsernameToken>
            </Security></s:Header><s:Body>""";
    private static final String END = "</s:Body></s:Envelope>";

    private final JaxbDecoder decoder = new JaxbDecoder();
    private final XMLGregorianCalendar asOf = DatatypeFactory.newDefaultInstance()
            .newXMLGregorianCalendar(Instant.now().toString());
    private final URI service;
    private final int pageSize;

    JaxbClient(String url, int pageSize) throws JAXBException {
        this.service = URI.create(url + "/ccx/service/acme/Human_Resources/v31.2");
        this.pageSize = pageSize;
    }

    /** Takes the tenant's address, the page size, the number of threads, and a file unless it is to print. */
    public static void main(String[] arguments) throws Exception {
        JaxbClient client = new JaxbClient(arguments[0], Integer.parseInt(arguments[1]));
        try (OutputStream out = new BufferedOutputStream(
                arguments.length > 3 ? new FileOutputStream(arguments[3]) : new FileOutputStream(FileDescriptor.out),
                BUFFER)) {
            client.extract(Integer.parseInt(arguments[2]), out);
        }
    }

    private void extract(int threads, OutputStream out) throws Exception {
        int pages = copy(1, out);
        if (threads > 1) {
            copyConcurrently(pages, threads, out);
            return;
        }
        for (int page = 2; page <= pages; page++) {
            copy(page, out);
        }
    }

    /** Each thread also makes its page's JSON. Pages are written in order, and only so many wait. */
    private void copyConcurrently(int pages, int threads, OutputStream out) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            Deque<Future<ByteArrayOutputStream>> waiting = new ArrayDeque<>();
            for (int page = 2; page <= pages; page++) {
                int number = page;
                waiting.add(pool.submit(() -> {
                    ByteArrayOutputStream lines = new ByteArrayOutputStream(pageSize * 8192);
                    copy(number, lines);
                    return lines;
                }));
                while (waiting.size() > (page < pages ? 2 * threads : 0)) {
                    waiting.remove().get().writeTo(out);
                }
            }
        } finally {
            pool.shutdownNow();
        }
    }

    /** Every worker. A page is asked for when the one before is used up. */
    Iterator<WorkerType> workers() throws Exception {
        GetWorkersResponseType first = fetch(1);
        return new Iterator<>() {
            private Iterator<WorkerType> left =
                    first.getResponseData().getWorker().iterator();
            private int page = 1;

            @Override
            public boolean hasNext() {
                return left.hasNext() || page < pages(first);
            }

            @Override
            public WorkerType next() {
                try {
                    left = left.hasNext()
                            ? left
                            : fetch(++page).getResponseData().getWorker().iterator();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
                return left.next();
            }
        };
    }

    /** Gives the number of pages. */
    private int copy(int page, OutputStream out) throws Exception {
        GetWorkersResponseType reply = fetch(page);
        decoder.write(reply, out);
        return pages(reply);
    }

    private static int pages(GetWorkersResponseType reply) {
        return reply.getResponseResults().getTotalPages().intValueExact();
    }

    private GetWorkersResponseType fetch(int page) throws Exception {
        URLConnection connection = service.toURL().openConnection();
        connection.setRequestProperty("Content-Type", "text/xml;charset=UTF-8");
        connection.setRequestProperty("Accept-Encoding", "gzip");
        connection.setDoOutput(true);
        try (OutputStream body = connection.getOutputStream()) {
            writeRequest(page, body);
        }
        try (InputStream body = new GZIPInputStream(connection.getInputStream(), BUFFER)) {
            return decoder.read(body);
        }
    }

    private void writeRequest(int page, OutputStream body) throws IOException, JAXBException {
        ResponseFilterType filter = new ResponseFilterType();
        filter.setAsOfEntryDateTime(asOf);
        filter.setPage(BigDecimal.valueOf(page));
        filter.setCount(BigDecimal.valueOf(pageSize));
        WorkerResponseGroupType group = new WorkerResponseGroupType();
        group.setIncludeReference(true);
        group.setIncludeEmploymentInformation(true);
        GetWorkersRequestType request = new GetWorkersRequestType();
        request.setResponseFilter(filter);
        request.setResponseGroup(group);

        Marshaller marshaller = decoder.context().createMarshaller();
        marshaller.setProperty(Marshaller.JAXB_FRAGMENT, true);
        body.write(START.getBytes(UTF_8));
        marshaller.marshal(new JAXBElement<>(REQUEST, GetWorkersRequestType.class, request), body);
        body.write(END.getBytes(UTF_8));
    }
}
