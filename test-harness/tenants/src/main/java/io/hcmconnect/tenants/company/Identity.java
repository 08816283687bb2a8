package io.hcmconnect.tenants.company;

/**
 * What never changes about a worker record.
 *
 * @param wid 32 hex digits; unique
 * @param workerId digits with leading zeros; a contractor turned employee has two records with the same one
 * @param userName unique, in ASCII
 */
public record Identity(int index, String wid, String workerId, String userName, boolean contractor) {}
