package io.hcmconnect.spi.result;

/** What a change feed yields. */
public sealed interface FeedItem permits Change, Checkpoint, Rejected, Notice {}
