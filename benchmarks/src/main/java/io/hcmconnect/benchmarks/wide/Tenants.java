package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.server.LoopbackServer;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/**
 * The process that serves a suite: the chosen {@link Service}s for each size of company, and SFTP. To each line of input it
 * answers with how many requests were not replayed since the last, and how many written rows came.
 */
final class Tenants {
    static final String EDITED_TITLE = "Edited ";

    private final List<Replay> fronts = new ArrayList<>();

    private Tenants() {}

    /** Takes the two sizes, and then the services. Its servers end with the process. */
    public static void main(String[] arguments) throws Exception {
        System.setProperty("jdk.httpclient.allowRestrictedHeaders", "host");
        Path folder = Path.of("").toAbsolutePath();
        Tenants tenants = new Tenants();
        List<String> words = List.of(arguments);
        for (String size : words.subList(0, 2)) {
            for (String service : words.subList(2, words.size())) {
                tenants.serve(new Site(folder, Integer.parseInt(size)), Service.valueOf(service));
            }
        }
        serveSftp(folder);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        while (in.readLine() != null) {
            System.out.println("Traffic: " + tenants.traffic());
        }
        System.exit(0);
    }

    private void serve(Site site, Service service) throws IOException {
        if (service == Service.WORKDAY) {
            WorkdayTenant workday = WorkdayTenant.start(editedCompany(site.workers()));
            publish(site, service, workday.url(), workday.connectionSettings());
        } else if (service != Service.NONE) {
            SuccessFactorsTenant tenant = SuccessFactorsTenant.start(editedCompany(site.workers()));
            Map<String, String> settings = tenant.passwordSettings();
            URI url = tenant.url();
            if (service == Service.HUGE_SCHEMA) {
                url = LoopbackServer.start(ServerOptions.DEFAULT, new HugeSchema(site.workers())::answer)
                        .url();
                settings.put("schemaLifetime", "0s");
            }
            publish(site, service, url, settings);
        }
    }

    private static Company editedCompany(int workers) {
        MovableClock clock = MovableClock.at(Job.Watch.beforeEdits().plus(Duration.ofHours(1)));
        Company company = Company.of(workers, 1, clock);
        LocalDate today = company.startDay();
        for (int index = 0; index < workers; index += 10) {
            company.edit()
                    .change(
                            index,
                            today,
                            Objects.requireNonNull(company.worker(index, today).job())
                                    .withTitle(EDITED_TITLE + index));
        }
        clock.advance(Duration.ofHours(2));
        return company;
    }

    private void publish(Site site, Service service, URI url, Map<String, String> settings) throws IOException {
        Replay front = new Replay(url);
        fronts.add(front);
        settings.put("url", front.url().toString());
        Path file = site.published(service);
        Files.createDirectories(file.resolveSibling(""));
        Files.writeString(file, Tenant.yaml(settings));
    }

    private static void serveSftp(Path folder) throws IOException {
        String password = UUID.randomUUID().toString();
        SimpleGeneratorHostKeyProvider keys = new SimpleGeneratorHostKeyProvider();
        SshServer server = SshServer.setUpDefaultServer();
        server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
        server.setFileSystemFactory(new VirtualFileSystemFactory(folder));
        server.setPasswordAuthenticator((user, given, session) -> password.equals(given));
        server.setKeyPairProvider(keys);
        server.setHost(InetAddress.getLoopbackAddress().getHostAddress());
        server.start();
        String hostKey = KeyUtils.getFingerPrint(keys.loadKeys(null).get(0).getPublic());
        Files.writeString(
                folder.resolve(Site.SFTP),
                "{host: '%s', port: %d, hostKey: '%s', username: payroll, password: '%s'}"
                        .formatted(server.getHost(), server.getPort(), hostKey, password));
    }

    private String traffic() {
        long rows = fronts.stream().mapToLong(Replay::takeRows).sum();
        return fronts.stream().mapToLong(Replay::takePassedOn).sum() + " " + rows;
    }
}
