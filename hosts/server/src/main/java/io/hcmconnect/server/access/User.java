package io.hcmconnect.server.access;

/**
 * A line of the user file.
 *
 * @param hash of the password; it changes whenever the password is set
 */
public record User(String name, Role role, PasswordHash hash) {}
