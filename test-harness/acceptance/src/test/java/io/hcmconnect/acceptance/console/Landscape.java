package io.hcmconnect.acceptance.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.hcmconnect.servers.Program;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** What every template's flow needs of a folder: both vendors, a REST service, a vendor's key and two input files. */
final class Landscape implements AutoCloseable {
    /** Each request's method, address and body. */
    final List<String> received = new CopyOnWriteArrayList<>();

    private final Tenant workday = WorkdayTenant.start(company());
    private final Tenant successFactors = SuccessFactorsTenant.start(company());
    private final HttpServer service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Path keyring;

    Landscape(Path folder, Path keyring) throws IOException, InterruptedException {
        this.keyring = keyring;
        String address = "http://127.0.0.1:" + service.getAddress().getPort();
        service.createContext("/", exchange -> {
            try (exchange) {
                if (!exchange.getRequestMethod().equals("HEAD")) {
                    received.add("%s %s%s\n%s"
                            .formatted(
                                    exchange.getRequestMethod(),
                                    address,
                                    exchange.getRequestURI(),
                                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
                }
                exchange.sendResponseHeaders(204, -1);
            }
        });
        service.start();
        Files.writeString(folder.resolve("service.yaml"), "url: " + address + "\n");
        Files.writeString(folder.resolve("workday.yaml"), workday.connectionYaml());
        Files.writeString(folder.resolve("sf.yaml"), successFactors.connectionYaml());
        gpg("--passphrase", "", "--quick-generate-key", "vendor@hr.test", "future-default");
        Files.writeString(
                Files.createDirectory(folder.resolve("keys")).resolve("vendor.asc"), gpg("--armor", "--export"));
        Path in = Files.createDirectory(folder.resolve("in"));
        Files.writeString(in.resolve("new-addresses.csv"), "employeeId,address\n000002,second@example.com\n");
        Files.writeString(
                in.resolve("cost-centres.csv"), "code,name,Valid from,active\nCC900,Research,2026-01-01,true\n");
    }

    /** Few enough for a preview to show them all. Two start in three days, and one of those has a business address. */
    private static Company company() {
        Company company = Company.of(Company.MIN_WORKERS);
        Fact.Email home = new Fact.Email(Fact.Usage.HOME, "home@example.org", true);
        Fact.Email business = new Fact.Email(Fact.Usage.BUSINESS, "joiner@example.com", false);
        company.edit().hire(company.startDay().plusDays(3), new Fact.Emails(List.of(home, business)));
        company.edit().hire(company.startDay().plusDays(3), new Fact.Emails(List.of(home)));
        return company;
    }

    /** What the vendor reads in a file. */
    String decrypt(Path file) throws IOException, InterruptedException {
        Path plain = keyring.resolve("plain");
        gpg("--yes", "--output", plain.toString(), "--decrypt", file.toString());
        return Files.readString(plain);
    }

    private String gpg(String... arguments) throws IOException, InterruptedException {
        return Program.output(Stream.concat(
                        Stream.of("gpg", "--homedir", keyring, "--batch", "--quiet", "--no-permission-warning"),
                        Stream.of(arguments))
                .toArray());
    }

    @Override
    public void close() throws IOException {
        try (workday;
                successFactors) {
            service.stop(0);
            Program.output("gpgconf", "--homedir", keyring, "--kill", "all");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
