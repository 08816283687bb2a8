package io.hcmconnect.engine.write;

import io.hcmconnect.spi.ConnectorException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps two writes on one connection from working on the same group, such as one employee, at the same time. */
final class GroupLocks {
    private final Set<String> held = new HashSet<>();

    void holding(List<Group> groups, Runnable work) {
        Set<String> keys =
                groups.stream().flatMap(group -> group.key().stream()).collect(Collectors.toSet());
        acquire(keys);
        try {
            work.run();
        } finally {
            release(keys);
        }
    }

    /** All or none, so that no two callers can wait for each other. */
    private synchronized void acquire(Set<String> keys) {
        try {
            while (!Collections.disjoint(held, keys)) {
                wait();
            }
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
        held.addAll(keys);
    }

    private synchronized void release(Set<String> keys) {
        held.removeAll(keys);
        notifyAll();
    }
}
