package io.hcmconnect.successfactors;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.wire.http.Origin;
import java.net.URI;
import java.util.regex.Pattern;

/** Finds the API server in an address as people paste it. */
final class ApiServer {
    private static final Pattern SERVICE_PATH = Pattern.compile("(?i)/+(odata|odatav4|sfapi|oauth)(/.*)?$|/+$");
    private static final Pattern BROWSER_PATH = Pattern.compile("(?i)/+(login|sf|xi|saml2)([/;].*)?");
    private static final Pattern BROWSER_HOST =
            Pattern.compile("(performancemanager|hcm|pmsalesdemo)[\\w-]*\\.(successfactors|sapsf)\\.\\w+");

    private ApiServer() {}

    /**
     * Without a final slash, a service's path or a query. A gateway's prefix stays.
     *
     * @throws ConnectorException of kind {@code INVALID} for an address from the browser, whose host serves no API
     */
    static URI of(URI url) {
        Origin origin = Origin.of(url);
        if (BROWSER_PATH.matcher(url.getRawPath()).matches()
                || BROWSER_HOST.matcher(origin.host()).matches()) {
            throw ConnectorException.invalid(
                    "The setting 'url' is an address that people sign in at with a browser. It must be the API server"
                            + " of the tenant's data centre, such as https://api4.successfactors.com. SAP's \"List of SAP SuccessFactors API Servers\" has them all.");
        }
        return URI.create(origin + SERVICE_PATH.matcher(url.getRawPath()).replaceFirst(""));
    }
}
