package io.hcmconnect.server.folder;

import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.endpoint.EndpointProvider;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;

/** The PGP keys that a flow may name: the files in {@code keys/}, and the demo's where a flow has them already. */
public final class PgpKeyNames {
    private PgpKeyNames() {}

    public static List<String> in(FlowFolder folder) {
        Stream<String> files = Stream.ofNullable(
                        folder.path().resolve("keys").toFile().listFiles(File::isFile))
                .flatMap(Stream::of)
                .filter(file -> !file.getName().startsWith("."))
                .map(file -> "keys/" + file.getName());
        Stream<String> demo = folder.look().flows().stream()
                .flatMap(flow -> flow.file().stream())
                .map(FlowFile::fileTargets)
                .flatMap(List::stream)
                .flatMap(target -> target.handover().keys().stream())
                .map(Located::text)
                .filter(name -> name.startsWith(EndpointProvider.PREFIX));
        return Stream.concat(files, demo).distinct().sorted().toList();
    }
}
