package io.hcmconnect.engine.paging;

import io.hcmconnect.spi.result.ReadItem;

/** Passes every call on to another sink. A subclass overrides the calls that it changes. */
public abstract class ForwardingSink implements Sink {
    private final Sink sink;

    protected ForwardingSink(Sink sink) {
        this.sink = sink;
    }

    @Override
    public void add(ReadItem item) {
        sink.add(item);
    }

    @Override
    public void expect(long records) {
        sink.expect(records);
    }

    @Override
    public void awaitRoom() {
        sink.awaitRoom();
    }
}
