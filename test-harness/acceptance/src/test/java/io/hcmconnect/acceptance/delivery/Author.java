package io.hcmconnect.acceptance.delivery;

/** Edits a flow at random, as far as its kind allows. Some edits are mistakes. */
record Author(World world, Blueprint flow) {
    Design first() {
        return edit(edit(edit(Design.PLAIN))).withTarget(0);
    }

    Design edit(Design design) {
        return switch (world.random.nextInt(8)) {
            case 0, 1 -> design.withTarget(1 - design.target());
            case 2 -> design.withMap(world.pick(Design.Label.values()), world.pick(Design.Email.values()));
            case 3, 4 -> design.withGate(gate());
            case 5 -> design.withAddress(folder(), id());
            case 6 -> design.withHeader(world.pick("one", "two"));
            default ->
                design.withMap(Design.Label.NAME_AND_SITE, design.email()).withSite(world.pick("Leeds", "Lyon"));
        };
    }

    /** A row without a key that stops passing is a new row, of which no run can know that it was ever delivered. */
    private Design.Gate gate() {
        return flow.isMapped() && flow.source().hasKeys() ? world.pick(Design.Gate.values()) : Design.Gate.OPEN;
    }

    /** A delete has no record, and so no title. What is sent once stays where it went. */
    private Design.Folder folder() {
        if (flow.kind() == FlowKind.ONCE) {
            return Design.Folder.PEOPLE;
        }
        return flow.receiver().isAddressedByRecord()
                        && (!flow.sendsDeletes() || flow.deletes() == Blueprint.Deletes.DELETE)
                ? world.pick(Design.Folder.values())
                : world.pick(Design.Folder.PEOPLE, Design.Folder.STAFF);
    }

    /** Two records can share a person's ID, which is safe only where the flow says what names a place. */
    private Design.Id id() {
        boolean placed = flow.deletes() == Blueprint.Deletes.UNSTATED || flow.deletes() == Blueprint.Deletes.DELETE
                ? flow.receiver().isAddressedByRecord()
                : flow.source().namesThePersonInDeletes();
        return placed && flow.source().hasKeys() && flow.kind() != FlowKind.ONCE && !world.oneIn(3)
                ? Design.Id.PERSON
                : Design.Id.KEY;
    }
}
