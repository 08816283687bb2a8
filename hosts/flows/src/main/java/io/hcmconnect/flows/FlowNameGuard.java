package io.hcmconnect.flows;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.flows.endpoint.FolderResolver;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps a copy of a flow file from running under the original's name. The two would share one state, and each would delete
 * the other's records. The name belongs to the file that first ran under it, for as long as that file has it.
 */
record FlowNameGuard(String name, Path file, StateStore store) {
    void claim() {
        requireOurs();
        if (store.file(name).filter(this::isOurs).isEmpty()) {
            store.noteFile(name, real());
        }
    }

    /** @throws ConnectorException of kind {@code INVALID} if the state may be another file's */
    void requireOurs() {
        Optional<Path> owner = store.file(name).filter(known -> isOurs(known) || FolderResolver.isNamed(known, name));
        Stream<Path> others = owner.isEmpty() && store.position(name).cursor().isPresent()
                ? FolderResolver.flowsNamed(Objects.requireNonNull(real().getParent()), name).stream()
                : owner.stream();
        others.filter(other -> !isOurs(other)).findFirst().ifPresent(other -> {
            throw ConnectorException.invalid(
                    "%s is also called '%s', and two flows cannot share one state. Give one of them another name."
                            .formatted(other.getFileName(), name));
        });
    }

    private boolean isOurs(Path other) {
        try {
            return Files.exists(other) && Files.isSameFile(file, other);
        } catch (IOException e) {
            throw FileFailure.badInput(file, e);
        }
    }

    private Path real() {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            throw FileFailure.badInput(file, e);
        }
    }
}
