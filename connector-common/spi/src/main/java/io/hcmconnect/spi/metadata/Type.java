package io.hcmconnect.spi.metadata;

/** The shape of a value in a record. */
public sealed interface Type permits Scalar, Structure {}
