package io.hcmconnect.flows.endpoint;

import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.wire.http.Checklist;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Signs in to a flow's targets, and delivers nothing. */
public record TargetAccess(ResourceResolver resources, RunResources runResources) {
    private static final Set<String> SIGN_IN = Set.of(Checklist.HOST, Checklist.TLS, Checklist.CREDENTIALS);
    /** The steps that also fail during an outage. */
    private static final Set<String> REACHING = Set.of(Checklist.HOST, HttpCheck.ADDRESS);

    /** The service or SFTP server that a target names. */
    public static Optional<Located> endpoint(TargetSpec target) {
        if (target instanceof TargetSpec.Rest rest) {
            return Optional.of(rest.endpoint());
        } else if (target instanceof TargetSpec.Soap soap) {
            return Optional.of(soap.endpoint());
        }
        return target instanceof TargetSpec.File file ? file.sftp() : Optional.empty();
    }

    /** Of a connection's own check only the signing in counts, since an account may write what it cannot read. */
    public static List<ConnectionCheck.Finding> signIn(Connection connection) {
        return connection.check().stream()
                .flatMap(check -> check.run().stream())
                .filter(finding -> SIGN_IN.contains(finding.subject()))
                .toList();
    }

    /** Each place is tried once, since an account may be locked after a few refusals. */
    public List<Obstacle> obstacles(List<TargetSpec> targets) {
        Map<String, List<ConnectionCheck.Finding>> findings = new LinkedHashMap<>();
        for (TargetSpec target : targets) {
            endpoint(target)
                    .ifPresent(place -> findings.computeIfAbsent(
                            place.text(),
                            name -> EndpointCheck.of(resources.endpoint(name)).run()));
            connection(target)
                    .ifPresent(place ->
                            findings.computeIfAbsent(place.text(), name -> signIn(runResources.connection(name))));
        }
        return findings.entrySet().stream()
                .flatMap(place -> place.getValue().stream()
                        .filter(finding -> finding.status() == ConnectionCheck.Status.FAILED)
                        .map(finding -> new Obstacle(
                                "The target %s cannot be used. %s".formatted(place.getKey(), finding.detail()),
                                !REACHING.contains(finding.subject()))))
                .toList();
    }

    private static Optional<Located> connection(TargetSpec target) {
        if (target instanceof TargetSpec.Write write) {
            return Optional.of(write.connection());
        }
        return target instanceof TargetSpec.Execute execute ? Optional.of(execute.connection()) : Optional.empty();
    }
}
