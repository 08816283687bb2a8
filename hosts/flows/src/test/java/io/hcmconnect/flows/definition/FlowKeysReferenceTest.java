package io.hcmconnect.flows.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.hcmconnect.contract.ReferencePage;
import io.hcmconnect.formats.yaml.YamlParser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No list declares a flow's keys. The reader knows those that it asks for, and names them when it meets another. */
class FlowKeysReferenceTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "unknown: x",
                "on: {unknown: x}",
                "brake: {unknown: x}",
                "onDelete: {unknown: x}",
                "params: {days: {unknown: x}}",
                "source: {connection: c, unknown: x}",
                "source: {connection: c, changes: {unknown: x}}",
                "source: {sftp: s, unknown: x}",
                "source: {file: f, pgp: {unknown: x}}",
                "target: {connection: c, unknown: x}",
                "target: {rest: r, unknown: x}",
                "target: {soap: s, unknown: x}",
                "target: {file: f.csv, unknown: x}",
                "target: {file: f.xml, unknown: x}",
                "target: {file: f.csv, pgp: {unknown: x}}",
                "target: {file: f.csv, widths: {id: {width: 1, unknown: x}}}"
            })
    void theManualNamesEveryKey(String flow) throws IOException {
        String manual = Files.readString(ReferencePage.named("flows.md").file())
                + Files.readString(ReferencePage.named("files.md").file());

        assertThat(keysOfferedFor(flow))
                .isNotEmpty()
                .allMatch(
                        key -> manual.contains("`" + key + "`") || manual.contains(key + ": "),
                        "is in flows.md or files.md");
    }

    private static List<String> keysOfferedFor(String flow) {
        FlowErrors errors = new FlowErrors("flow.yaml");
        FlowFile.read(YamlParser.parse("flow.yaml", flow), errors);
        return catchThrowableOfType(InvalidFlowException.class, errors::throwIfAny).errors().stream()
                .filter(error -> error.key().endsWith("unknown"))
                .flatMap(error ->
                        Stream.of(error.problem().replaceAll(".*: |\\.$", "").split(", ")))
                .toList();
    }
}
