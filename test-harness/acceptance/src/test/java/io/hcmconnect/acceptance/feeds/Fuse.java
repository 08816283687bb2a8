package io.hcmconnect.acceptance.feeds;

import io.hcmconnect.spi.changes.Feed;

/** Ends a run at a chosen step, with an error that no handler in the product takes, as if the process had died. */
final class Fuse {
    static final class Crash extends Error {
        private static final long serialVersionUID = 1;
    }

    private long stepsLeft = Long.MAX_VALUE;

    void blowAfter(long steps) {
        stepsLeft = steps;
    }

    void step() {
        if (stepsLeft-- == 0) {
            throw new Crash();
        }
    }

    /** The same feed, in which each item and the end of each read is a step. */
    Feed around(Feed feed) {
        return new MappedFeed(
                feed,
                item -> {
                    step();
                    return item;
                },
                this::step);
    }
}
