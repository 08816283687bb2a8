package io.hcmconnect.flows;

import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.flows.source.InboxJournal;
import io.hcmconnect.sync.state.StateStore;

/** All that is kept under a flow's name: its position, ledgers and receipts, and which input files it has read. */
public record FlowState(StateStore store, String name) {
    /** That of a flow, once it has taken over what its {@code renamedFrom} names. */
    public static FlowState of(FlowFile file, ResourceResolver resources, StateStore store) {
        new FlowRenaming(file, resources, store).takeOver();
        new InboxJournal(store, file).adopt();
        return new FlowState(store, file.name());
    }

    public boolean exists() {
        return store.names().contains(name) || store.sources().containsKey(name);
    }

    /** @throws RunInProgressException if either name is being run. Nothing has changed then. */
    public void rename(String to) {
        store.rename(name, to);
        InboxJournal.rename(store, name, to);
    }

    /**
     * Frees the name for a new flow, which then starts from nothing and is not asked whether it is this one.
     *
     * @param as keeps the receipts, and serves as {@code renamedFrom} if the flow is brought back
     */
    public void retire(String as) {
        rename(as);
        store.noteSource(as, "");
    }
}
