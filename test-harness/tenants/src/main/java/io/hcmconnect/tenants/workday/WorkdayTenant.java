package io.hcmconnect.tenants.workday;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.LoopbackServer;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Request;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.server.Tenant;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Workday tenant on loopback. It serves v26.1, v31.2 and v32.0 to v47.0 at once: the version in a request's URL
 * decides which elements exist.
 */
public final class WorkdayTenant implements Tenant {
    public static final String TENANT = "acme";
    public static final String USER = "ISU_Sync";
    public static final String PASSWORD = "simulated-Pa55word";

    /** The {@code Integration_System_ID} of a subscriber to every transaction type. */
    public static final String SUBSCRIBER_TO_ALL = "HCM_Sync";

    /** The {@code Integration_System_ID} of a subscriber to hires, terminations, corrections and rescinds. */
    public static final String SUBSCRIBER_TO_JOINERS_AND_LEAVERS = "Joiners_And_Leavers";

    /** When the organizations, locations and job profiles were entered. They never change. */
    public static final Instant FOUNDED = Instant.parse("2000-01-01T08:00:00Z");

    private static final Pattern SERVICE = Pattern.compile("/ccx/service/" + TENANT + "/(\\w+)/([^/]+)/?");

    private final Company company;
    private final Quirks quirks = new Quirks();
    private final Account account;
    private final WebServices webServices;
    private final LoopbackServer server;

    private WorkdayTenant(Company company, ServerOptions options) {
        this.company = company;
        account = new Account(company.clock());
        webServices = new WebServices(company, account, quirks);
        server = LoopbackServer.start(options, this::serve);
    }

    public static WorkdayTenant start(Company company) {
        return start(company, ServerOptions.DEFAULT);
    }

    public static WorkdayTenant start(Company company, ServerOptions options) {
        return new WorkdayTenant(company, options);
    }

    @Override
    public Company company() {
        return company;
    }

    @Override
    public LoopbackServer server() {
        return server;
    }

    public Quirks quirks() {
        return quirks;
    }

    public Account account() {
        return account;
    }

    /** Password sign-in, at v44.0. The map is the caller's to change. */
    @Override
    public Map<String, String> connectionSettings() {
        return settings("type", "password", "username", USER, "password", PASSWORD);
    }

    static Reply notFound() {
        return Reply.of(404, Reply.JSON, "{\"error\":\"Not found\"}");
    }

    private Map<String, String> settings(String... auth) {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("connector", "workday");
        settings.put("url", url().toString());
        settings.put("tenant", TENANT);
        settings.put("version", Version.DEFAULT);
        for (int i = 0; i < auth.length; i += 2) {
            settings.put("auth." + auth[i], auth[i + 1]);
        }
        return settings;
    }

    private Reply serve(Request request) {
        if (quirks.throttles(requests().inFlight())) {
            return Reply.of(429, Reply.TEXT, "Too Many Requests");
        }
        Matcher service = SERVICE.matcher(request.path());
        if (service.matches()) {
            return webServices.serve(request, service.group(1), service.group(2));
        }
        return notFound();
    }
}
