package io.hcmconnect.flows.check;

import io.hcmconnect.flows.Flow;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.flows.endpoint.CertificateExpiry;
import io.hcmconnect.flows.endpoint.EndpointCheck;
import io.hcmconnect.flows.endpoint.EndpointProvider;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.flows.endpoint.TargetAccess;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectionCheck.Finding;
import io.hcmconnect.spi.ConnectionCheck.Status;
import io.hcmconnect.spi.ConnectorException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tests a flow and all that it names: its endpoints, its accounts' permissions, its certificates and its keys. */
public record FlowCheck(Flow flow, ResourceResolver resources, Map<String, String> parameters)
        implements ConnectionCheck {
    /** @throws ConnectorException of kind {@code INVALID} for a mistake in the flow or in a file that it names */
    @Override
    public List<Finding> run() {
        List<Finding> findings = new ArrayList<>(List.of(definition()));
        Set<String> connections = new LinkedHashSet<>();
        Set<String> endpoints = new LinkedHashSet<>();
        try (RunResources runResources = new RunResources(resources)) {
            SourceSpec source = flow.file().source().orElseThrow();
            if (source instanceof SourceSpec.Connector query) {
                connections.add(query.connection().text());
                findings.addAll(new SourceAccess(
                                flow,
                                query,
                                runResources.connection(query.connection().text()),
                                parameters)
                        .check());
            } else if (source instanceof SourceSpec.File file) {
                file.sftp().ifPresent(server -> endpoints.add(server.text()));
            }
            for (TargetSpec target : flow.file().targets()) {
                TargetAccess.endpoint(target).ifPresent(name -> endpoints.add(name.text()));
                if (target instanceof TargetSpec.Write write) {
                    connections.add(write.connection().text());
                    findings.addAll(writing(runResources, write.connection(), write.object()));
                } else if (target instanceof TargetSpec.Execute execute) {
                    connections.add(execute.connection().text());
                    findings.addAll(writing(runResources, execute.connection(), execute.operation()));
                }
            }
        }
        findings.addAll(flow.keyExpiry());
        flow.file().webhook().ifPresent(name -> endpoints.add(name.text()));
        endpoints.forEach(name -> findings.addAll(
                named(name, EndpointCheck.of(resources.endpoint(name)).run())));
        connections.stream()
                .filter(name -> !name.startsWith(EndpointProvider.PREFIX))
                .forEach(name -> findings.addAll(named(name, CertificateExpiry.inFiles(resources.endpoint(name)))));
        return findings.stream().distinct().toList();
    }

    private Finding definition() {
        try {
            flow.check(parameters);
            return new Finding("flow", Status.PASSED, "It fits its source and target.");
        } catch (ConnectorException e) {
            if (e.kind() == ConnectorException.Kind.INVALID) {
                throw e;
            }
            return new Finding("flow", Status.FAILED, String.valueOf(e.getMessage()));
        }
    }

    private static List<Finding> writing(RunResources runResources, Located name, Located object) {
        Connection connection = runResources.connection(name.text());
        List<Finding> findings = new ArrayList<>(named(name.text(), TargetAccess.signIn(connection)));
        findings.add(new Finding(
                "write " + object.text(),
                Status.SKIPPED,
                "Only a write could test this."
                        + SourceAccess.advice(
                                connection.permissions().flatMap(known -> known.toWrite(object.text())))));
        return findings;
    }

    private static List<Finding> named(String name, List<Finding> findings) {
        return findings.stream()
                .map(finding -> new Finding(name + " " + finding.subject(), finding.status(), finding.detail()))
                .toList();
    }
}
