package io.hcmconnect.spi.result;

/** What a read yields. */
public sealed interface ReadItem permits Document, Rejected, Notice {}
