package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.FileNumber;

/**
 * Tells afterwards whether a file was delivered. A rename and our own state cannot change in one step, so the two names
 * are stored just before the rename. A draft that is still there was not delivered, and a file under the new name was.
 */
record RenameEvidence(FileStore files) {
    enum Fate {
        NOT_DELIVERED,
        DELIVERED,

        /** Neither name is there, so only the receiver knows. */
        UNKNOWN
    }

    /** The names to store before the rename. A file that is there already would prove nothing later. */
    FileNumber.Handover before(FileStore.Draft draft) {
        return new FileNumber.Handover(
                draft.temporaryPath().orElse(""),
                draft.path().filter(path -> !files.has(path)).orElse(""));
    }

    /** @param forget is run if the rename fails for certain, since the draft is then removed, and the evidence with it */
    void attempt(FileNumber.Handover names, Runnable rename, Runnable forget) {
        try {
            rename.run();
        } catch (ConnectorException failure) {
            try {
                if (isThere(names.draft())) {
                    forget.run();
                }
            } catch (ConnectorException unreachable) {
                failure.addSuppressed(unreachable);
            }
            throw failure;
        }
    }

    /** Ask before a write clears old drafts away. */
    Fate fate(FileNumber.Handover names) {
        if (isThere(names.draft())) {
            return Fate.NOT_DELIVERED;
        }
        return isThere(names.file()) ? Fate.DELIVERED : Fate.UNKNOWN;
    }

    private boolean isThere(String path) {
        return !path.isEmpty() && files.has(path);
    }
}
