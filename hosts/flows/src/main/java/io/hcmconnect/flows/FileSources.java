package io.hcmconnect.flows;

import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.flows.calc.Calculator;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.destination.FileSender;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.flows.pgp.PgpReader;
import io.hcmconnect.flows.source.FileFeed;
import io.hcmconnect.flows.source.Inbox;
import io.hcmconnect.spi.metadata.Structure;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Opens a file that a flow reads, as its source or as a lookup table. */
final class FileSources {
    private FileSources() {}

    /**
     * Reads no file yet. Nothing if there is a mistake, which is noted.
     *
     * @param complete whether a row that the file lacks is gone
     */
    static Optional<FileFeed> open(
            SourceSpec.File spec,
            boolean complete,
            RunResources runResources,
            Parameters parameters,
            Calculator calculator,
            FlowErrors errors) {
        spec.key()
                .forEach(column -> errors.attempt(
                        column,
                        name -> new FieldPath(List.of(new FieldPath.Step(name, List.of())))
                                .resolve("'columns'", Structure.of("", spec.columns()))));
        UnaryOperator<String> filled = template -> parameters.fill(template, calculator, FileSender::namePart);
        return runResources
                .files(spec.sftp(), errors)
                .flatMap(store -> errors.attempt(spec.path(), template -> {
                    String path = filled.apply(template);
                    store.check(path);
                    Optional<PgpReader> pgp =
                            runResources.pgpKeys(parameters.clock(), errors).reader(spec.pickup());
                    Optional<Inbox> inbox = spec.pickup()
                            .inbox()
                            .map(once -> new Inbox(
                                    once,
                                    store,
                                    path,
                                    once.archive().map(Located::text).map(filled),
                                    parameters));
                    return runResources.closing(
                            new FileFeed(spec, store, path, pgp, inbox, parameters.clock(), complete), FileFeed::close);
                }));
    }
}
