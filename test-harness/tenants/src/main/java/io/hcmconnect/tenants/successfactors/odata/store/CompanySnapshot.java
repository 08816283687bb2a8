package io.hcmconnect.tenants.successfactors.odata.store;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact.Job;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.successfactors.people.People;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The company for one request. It remembers the people just read, to whom filters and expansions keep returning. */
final class CompanySnapshot {
    private static final int REMEMBERED = 64;

    private final Company company;
    private final Instant now;
    private final Set<Integer> concealed;
    private final Map<Integer, Optional<History>> byIndex = new HashMap<>();
    private final Map<String, List<History>> byPerson = new HashMap<>();

    CompanySnapshot(Company company, Instant now, Set<Integer> concealed) {
        this.concealed = concealed;
        this.company = company;
        this.now = now;
    }

    Company company() {
        return company;
    }

    LocalDate today() {
        return LocalDate.ofInstant(now, ZoneOffset.UTC);
    }

    Optional<History> employment(int index) {
        return remembered(byIndex, index, () -> company.history(index, now).filter(any -> !concealed.contains(index)));
    }

    Optional<History> user(String userId) {
        return person(People.personOf(userId)).stream()
                .flatMap(record -> record.employments().stream())
                .filter(history -> People.userId(history.identity()).equals(userId))
                .findFirst();
    }

    /** A person's employments, oldest first. */
    List<History> person(String personId) {
        return remembered(byPerson, personId, () -> histories(company.byWorkerId(personId)));
    }

    List<History> personOf(History one) {
        return remembered(
                byPerson, one.identity().workerId(), () -> histories(People.employments(company, one.identity())));
    }

    @Nullable
    String managerOf(Job job) {
        return employment(job.manager())
                .map(manager -> People.userId(manager.identity()))
                .orElse(null);
    }

    private List<History> histories(List<Identity> identities) {
        return identities.stream()
                .flatMap(identity -> employment(identity.index()).stream())
                .toList();
    }

    private static <K, V> V remembered(Map<K, V> memory, K key, Supplier<V> source) {
        if (memory.size() > REMEMBERED) {
            memory.clear();
        }
        return memory.computeIfAbsent(key, absent -> source.get());
    }
}
