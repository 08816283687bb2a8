package io.hcmconnect.benchmarks.peers;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.workday.bsvc.PositionDetailDataType;
import com.workday.bsvc.WorkerEmploymentInformationDataType;
import com.workday.bsvc.WorkerStatusDetailDataType;
import com.workday.bsvc.WorkerType;
import java.time.LocalDate;
import java.util.concurrent.ExecutorService;
import javax.xml.datatype.XMLGregorianCalendar;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.builder.ThreadPoolBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/** Puts every worker to a REST service with Camel: pages through JAXB, a parallel split, and {@code camel-http}. */
public final class CamelRoute {

    private static final String START = "direct:workers";

    private final ObjectMapper json = new ObjectMapper();
    private final JaxbClient workday;
    private final String service;
    private final int threads;

    private CamelRoute(JaxbClient workday, String service, int threads) {
        this.workday = workday;
        this.service = service;
        this.threads = threads;
    }

    /** Takes the tenant's address, the page size, the service's address, and the size of the pool. */
    public static void main(String[] arguments) throws Exception {
        JaxbClient workday = new JaxbClient(arguments[0], Integer.parseInt(arguments[1]));
        try (CamelContext camel = new DefaultCamelContext()) {
            camel.setStreamCaching(false);
            RouteBuilder.addRoutes(
                    camel, new CamelRoute(workday, arguments[2], Integer.parseInt(arguments[3]))::configure);
            camel.start();
            camel.createProducerTemplate().sendBody(START, "");
        }
    }

    /** The pool's queue holds a page, so the next page is read while this one is sent. */
    private void configure(RouteBuilder routes) throws Exception {
        ExecutorService pool = new ThreadPoolBuilder(routes.getContext())
                .poolSize(threads)
                .maxPoolSize(threads)
                .build("split");
        routes.from(START)
                .process(exchange -> exchange.getMessage().setBody(workday.workers()))
                .split(routes.body())
                .streaming()
                .parallelProcessing()
                .executorService(pool)
                .stopOnException()
                .process(this::map)
                .to(service + "?httpMethod=PUT&copyHeaders=false&cookieManagementDisabled=true");
    }

    private void map(Exchange exchange) throws Exception {
        WorkerType worker = exchange.getMessage().getMandatoryBody(WorkerType.class);
        String employeeId = worker.getWorkerData().getWorkerID();
        WorkerEmploymentInformationDataType employment = worker.getWorkerData().getEmploymentData();
        PositionDetailDataType position = employment.getWorkerJobData().get(0).getPositionData();
        WorkerStatusDetailDataType status = employment.getWorkerStatusData();
        XMLGregorianCalendar hired = status.getHireDate();
        Staff staff = Staff.of(
                employeeId,
                worker.getWorkerDescriptor(),
                position.getBusinessTitle(),
                LocalDate.of(hired.getYear(), hired.getMonth(), hired.getDay()),
                status.isActive(),
                position.getScheduledWeeklyHours());
        exchange.getMessage().setHeader(Exchange.HTTP_PATH, "people/" + employeeId);
        exchange.getMessage().setHeader(Exchange.CONTENT_TYPE, "application/json");
        exchange.getMessage().setBody(json.writeValueAsBytes(staff));
    }
}
