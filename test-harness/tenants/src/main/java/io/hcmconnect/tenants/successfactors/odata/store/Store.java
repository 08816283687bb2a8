package io.hcmconnect.tenants.successfactors.odata.store;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Renaming;
import io.hcmconnect.tenants.successfactors.odata.schema.EntityType;
import io.hcmconnect.tenants.successfactors.odata.schema.ODataSchema;
import io.hcmconnect.tenants.successfactors.picklist.TenantPickLists;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** Everything that the OData service can read. Thread-safe. */
public final class Store {
    private static final Instant LOADED = Instant.parse("2015-06-01T12:00:00Z");

    private final Company company;
    private final TenantPickLists pickLists;
    private final AtomicLong heldRevision = new AtomicLong();
    private final Map<String, HeldTable> held = new ConcurrentHashMap<>();
    private volatile Set<Integer> concealed = Set.of();
    private int renamingsTaken;

    public Store(Company company, TenantPickLists pickLists) {
        this.company = company;
        this.pickLists = pickLists;
    }

    /** The data as one request sees it. */
    public StoreView view() {
        takeRenamings();
        long revision = company.revision() + heldRevision.get();
        var staff = new CompanySnapshot(company, company.now(), concealed);
        return new StoreView(revision, staff.today(), type -> {
            if (!fromCompany(type)) {
                return held(type);
            }
            var table = new CompanyTable(type, staff, pickLists);
            return type.name().equals("User") ? new UserTable(table, held(type)) : table;
        });
    }

    public void conceal(Set<Integer> workers) {
        concealed = Set.copyOf(workers);
        heldRevision.incrementAndGet();
    }

    /** Adds or replaces a row of an entity that does not come from the company, unchecked. */
    public void put(EntityRow row) {
        editable(row.type()).put(row, company.now());
    }

    /** Deletes the matching rows of an entity that does not come from the company. */
    public void removeIf(EntityType type, Predicate<EntityRow> doomed) {
        HeldTable table = editable(type);
        table.groups()
                .mapToObj(table::rows)
                .filter(rows -> rows.stream().anyMatch(doomed))
                .forEach(rows -> table.prepare(
                                rows.get(0),
                                rows.stream().filter(doomed.negate()).toList())
                        .run());
    }

    /** Each new name of a department is a new slice of it. */
    private synchronized void takeRenamings() {
        List<Renaming> all = company.renamings(Instant.MAX);
        EntityType type = ODataSchema.entity("FODepartment");
        for (Renaming renaming : all.subList(renamingsTaken, all.size())) {
            held(type).put(new FirstRows(type, company, pickLists).renamed(renaming), renaming.entered());
        }
        renamingsTaken = all.size();
    }

    private HeldTable editable(EntityType type) {
        if (fromCompany(type)) {
            throw new IllegalArgumentException(type + " shows the company: edit that instead");
        }
        return held(type);
    }

    private static boolean fromCompany(EntityType type) {
        return type.name().matches("User|Per.*|Emp.*|Secondary.*");
    }

    private HeldTable held(EntityType type) {
        return held.computeIfAbsent(type.name(), name -> {
            var table = new HeldTable(type, company.clock(), heldRevision);
            new FirstRows(type, company, pickLists).rows().forEach(row -> table.put(row, LOADED));
            return table;
        });
    }
}
