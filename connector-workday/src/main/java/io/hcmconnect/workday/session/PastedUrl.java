package io.hcmconnect.workday.session;

import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes apart any address of a tenant's services. It gives the tenant and the version where no setting does. */
final class PastedUrl {
    private static final String REPORTS = "(?:custom|system)?report2\\b";
    private static final Pattern SERVICES = Pattern.compile("(?i)(?<base>[^?#]*?)/+ccx(?<path>/[^?#]*)?(?:[?#].*)?");
    private static final Pattern TENANT =
            Pattern.compile("(?i)/+(?:service(?:/" + REPORTS + ")?|oauth2|api/v\\d+|api/[^/]+/v\\d+)/+(?!" + REPORTS
                    + ")(?<tenant>[^/]+)" + "(?:/+\\w+/+(?<version>v\\d[\\d.]*))?(?:/.*)?");
    private static final Pattern WORKDAYS_OWN =
            Pattern.compile("(?i)(?<base>https://(?<host>[\\w.-]+\\.(?:my)?workday\\.com)(?::\\d+)?)(?:[/?#].*)?");
    private static final Pattern WEB_HOST =
            Pattern.compile("(?i)(?:(?:www|impl|sbox|wd\\d+)[.-])+(?:my)?workday\\.com");
    private static final Pattern WEB_PAGE = Pattern.compile("(?i)[^?#]*(?:\\.htmld|\\.flex|/wday/authgwy/).*");

    private PastedUrl() {}

    /** @throws ConnectorException of kind {@code INVALID} for the address of the web site, or of another tenant */
    static ConnectionContext takeApart(ConnectionContext context) {
        Map<String, String> settings = new HashMap<>(context.settings());
        Optional.ofNullable(settings.get(WorkdaySettings.URL.name()))
                .ifPresent(url -> settings.put(WorkdaySettings.URL.name(), base(url.strip(), settings)));
        return new ConnectionContext(settings, context.directory(), context.clock());
    }

    private static String base(String url, Map<String, String> settings) {
        Matcher services = SERVICES.matcher(url);
        if (services.matches()) {
            Matcher path = TENANT.matcher(Objects.toString(services.group("path"), ""));
            if (path.matches()) {
                adopt(path, settings);
            }
            return services.group("base");
        }
        Matcher own = WORKDAYS_OWN.matcher(url);
        if (WEB_PAGE.matcher(url).matches()
                || (own.matches() && WEB_HOST.matcher(own.group("host")).matches())) {
            throw ConnectorException.invalid(
                    "The url is that of Workday's web site. The web services have another host, such as"
                            + " https://wd2-impl-services1.workday.com. Run the report 'Public Web Services', open any WSDL, and paste the address at its end.");
        }
        // Any other host may be a gateway, which needs its path.
        return own.matches() ? own.group("base") : url;
    }

    private static void adopt(Matcher path, Map<String, String> settings) {
        Optional.ofNullable(path.group("version"))
                .ifPresent(version -> settings.putIfAbsent(WorkdaySettings.VERSION.name(), version));
        String tenant = path.group("tenant");
        String given = settings.putIfAbsent(WorkdaySettings.TENANT.name(), tenant);
        if (given != null && !given.strip().equals(tenant)) {
            throw ConnectorException.invalid(
                    "The url is of the tenant '%s', but the setting 'tenant' says '%s'.".formatted(tenant, given));
        }
    }
}
