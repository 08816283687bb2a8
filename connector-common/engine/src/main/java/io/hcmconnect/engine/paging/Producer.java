package io.hcmconnect.engine.paging;

/** Work that yields items, such as one page or one part of a split filter. */
@FunctionalInterface
public interface Producer {
    /** Blocks until done. What it adds before it throws is delivered before the failure. */
    void produce(Sink sink);
}
