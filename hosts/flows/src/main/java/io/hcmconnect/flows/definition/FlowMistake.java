package io.hcmconnect.flows.definition;

/** Something wrong in a flow file. */
public record FlowMistake(int line, String key, String problem) {}
