package io.hcmconnect.benchmarks.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.samples.Samples;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Workday's {@code Get_Workers}: the real WSDL, and copies of three captured workers. */
public final class WorkerPages implements Service {
    public static final int LARGEST_PAGE = 999;
    public static final String WSDL = "workday/schema/Human_Resources_v31.2.wsdl";

    /** The capture is one version newer than the WSDL, and JAXB would drop these without a word. */
    private static final String NEWER = "<wd:((?:Specify_)?(?:Paid|Working)_FTE)>[^<]*</wd:\\1>";

    private static final String START = "<?xml version='1.0' encoding='UTF-8'?><env:Envelope"
            + " xmlns:env=\"http://schemas.xmlsoap.org/soap/envelope/\"><env:Body>";
    private static final String ATTRIBUTES = " xmlns:wd=\"urn:com.workday/bsvc\" wd:version=\"v31.2\">";
    private static final String END = "</env:Body></env:Envelope>";

    private final List<Template> captured =
            Template.of("workday/responses/Get_Workers_v32.0_3workers_employment.xml", "wd:Worker", NEWER).stream()
                    .map(worker -> worker.vary(
                                    "(?<=(Worker|Position|change)_Reference><wd:ID wd:type=\"WID\">)\\w+",
                                    Template::guid)
                            .vary(
                                    "(?<=(Employee|Position)_ID\">|<wd:(Worker|Position|User)_ID>)[^<]+",
                                    Template::numbered)
                            .vary("(?<=<wd:Worker_Descriptor>)[^<]+", Template::numbered)
                            .vary("(?<=[>\"])20\\d\\d-\\d\\d-\\d\\d", Template::date))
                    .toList();
    private final int workers;
    private final int preparedSize;
    private final List<Page> prepared;

    /** Makes each page when it is asked for, in any size, and does not compress it. For reads that are not timed. */
    public WorkerPages(int workers) {
        this.workers = workers;
        preparedSize = 0;
        prepared = List.of();
    }

    /** Makes and gzips every page of one size now, and serves no other. */
    public WorkerPages(int workers, int pageSize) {
        this.workers = workers;
        preparedSize = pageSize;
        prepared = IntStream.rangeClosed(1, pages(pageSize))
                .parallel()
                .mapToObj(number -> page(number, pageSize).gzipped())
                .toList();
    }

    @Override
    public Map<String, String> settings() {
        return WORKDAY;
    }

    @Override
    public Page answer(URI address, String body) {
        if ("wsdl".equals(address.getQuery())) {
            return Page.xml(Samples.bytes(WSDL));
        } else if (body.contains("Server_Timestamp_Get")) {
            return Page.xml(START + "<wd:Server_Timestamp" + ATTRIBUTES + "<wd:Server_Timestamp_Data>"
                    + Instant.now().truncatedTo(ChronoUnit.MILLIS)
                    + "</wd:Server_Timestamp_Data></wd:Server_Timestamp>" + END);
        }
        int number = asked("Page", body);
        int size = asked("Count", body);
        if (prepared.isEmpty()) {
            return page(number, size);
        } else if (size != preparedSize) {
            throw new IllegalArgumentException("Pages hold " + preparedSize + " workers, not " + size);
        }
        return prepared.get(number - 1);
    }

    private static int asked(String element, String body) {
        return Pattern.compile("[<:]" + element + ">(\\d+)<")
                .matcher(body)
                .results()
                .map(match -> Integer.parseInt(match.group(1)))
                .findFirst()
                .orElseThrow();
    }

    private int pages(int size) {
        return (workers + size - 1) / size;
    }

    /** Uncompressed, and counted from 1. */
    public Page page(int number, int size) {
        int from = (number - 1) * size;
        int to = Math.min(workers, from + size);
        ByteArrayOutputStream out = new ByteArrayOutputStream((to - from + 1) * 12_000);
        out.writeBytes((START + "<wd:Get_Workers_Response" + ATTRIBUTES + "<wd:Response_Results><wd:Total_Results>"
                        + workers + "</wd:Total_Results><wd:Total_Pages>" + pages(size)
                        + "</wd:Total_Pages><wd:Page_Results>" + (to - from) + "</wd:Page_Results><wd:Page>" + number
                        + "</wd:Page></wd:Response_Results><wd:Response_Data>")
                .getBytes(UTF_8));
        for (int worker = from; worker < to; worker++) {
            captured.get(worker % captured.size()).write(worker, out);
        }
        out.writeBytes(("</wd:Response_Data></wd:Get_Workers_Response>" + END).getBytes(UTF_8));
        return Page.xml(out.toByteArray());
    }
}
