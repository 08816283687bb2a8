package io.hcmconnect.acceptance.delivery;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Request;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.successfactors.odata.store.EntityRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Two SuccessFactors tenants, in which a flow keeps a cost centre for each record. With a full purge, whoever is at work
 * has a second slice, so a leaver's must be purged.
 */
final class CostCentres implements Receiver {
    private static final String OBJECT = "FOCostCenter";
    private static final String SLICES = "slices";
    private static final Pattern CODE = Pattern.compile("externalCode(?:='|=%27|\":\")([\\w-]+)");
    private static final Map<String, String> COLUMNS = Map.of(
            Table.ID, "externalCode",
            Table.REF, "glStatementCode",
            Table.LABEL, "name",
            Table.EMAIL, "description",
            Table.STATE, "status");

    private final World world;
    private final KillSwitch killSwitch;
    private final boolean purges;
    private final List<SuccessFactorsTenant> tenants = new ArrayList<>();
    private final List<Set<String>> heldBefore = new ArrayList<>(List.of(Set.of(), Set.of()));
    private Optional<String> locked = Optional.empty();

    CostCentres(World world, KillSwitch killSwitch, boolean purges) {
        this.world = world;
        this.killSwitch = killSwitch;
        this.purges = purges;
        for (int target = 0; target < 2; target++) {
            SuccessFactorsTenant tenant =
                    SuccessFactorsTenant.start(world.company, ServerOptions.DEFAULT.withoutGzip());
            tenants.add(tenant);
            tenant.odata().clear(OBJECT);
            world.write("target" + target + ".yaml", Tenant.yaml(TenantSource.impatient(tenant.passwordSettings())));
            calm(tenant);
        }
    }

    @Override
    public String yaml(Blueprint flow, Design design) {
        String rows = "rows: \"%s ? ['2020-01-01', '2021-01-01'] : ['2020-01-01']\"\n"
                .formatted(flow.source().vocabulary().active());
        String named = "externalCode: %s, startDate: \"date('2020-01-01')\""
                .formatted(design.id().textInDeletes());
        String onDelete = switch (flow.deletes()) {
            case UNSTATED -> "";
            case DELETE -> "onDelete: delete\n";
            case REMOVE -> "onDelete: {map: {%s}, target: {action: delete}}\n".formatted(named);
            case DISABLE -> "onDelete: {map: {%s, status: \"'%s'\"}}\n".formatted(named, Table.DISABLED);
        };
        return (purges ? rows : "")
                + flow.map(design, COLUMNS::get)
                + "  startDate: date(%s)\n".formatted(purges ? "row" : "'2020-01-01'")
                + "target: {connection: target%d.yaml, object: %s, action: upsert, options: {resendDelay: 1ms%s}}\n"
                        .formatted(design.target(), OBJECT, purges ? ", purgeType: full" : "")
                + onDelete;
    }

    @Override
    public Map<String, ObjectNode> holdings(int target) {
        Table table = new Table();
        for (EntityRow slice : tenants.get(target).odata().rows(OBJECT)) {
            String place = slice.text("externalCode");
            ObjectNode row = JsonNodeFactory.instance.objectNode();
            COLUMNS.forEach((field, column) -> row.put(field, (String) slice.get(column)));
            table.replace(
                    place,
                    row.put(
                            SLICES,
                            table.get(place)
                                            .map(known -> known.get(SLICES).asInt())
                                            .orElse(0)
                                    + 1));
        }
        return table.enabled();
    }

    @Override
    public List<Arrival> collect() {
        List<Arrival> arrivals = new ArrayList<>();
        for (int target = 0; target < tenants.size(); target++) {
            SuccessFactorsTenant tenant = tenants.get(target);
            Set<String> held = holdings(target).keySet();
            for (Request request :
                    tenant.requests().all().stream().filter(CostCentres::writes).toList()) {
                world.tell("    " + request + " " + request.text().replaceAll("\\s+", " "));
                for (String place : placesIn(request)) {
                    // A delete that finds nothing is refused.
                    if (!deletes(request) || heldBefore.get(target).contains(place)) {
                        arrivals.add(new Arrival(target, place, removes(request) && !held.contains(place)));
                    }
                }
            }
            heldBefore.set(target, held);
            calm(tenant);
        }
        locked = Optional.empty();
        return arrivals;
    }

    private List<String> placesIn(Request request) {
        List<String> places = CODE.matcher(request.path() + request.text())
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
        if (deletes(request)) {
            // The tenant's locks stop only upserts.
            return places;
        }
        // A full purge with a locked row writes nothing.
        return purges && locked.filter(places::contains).isPresent()
                ? List.of()
                : places.stream()
                        .filter(place -> !locked.equals(Optional.of(place)))
                        .toList();
    }

    /** The whole code, so that a lock on 000008 is none on 000008-1. */
    private static String inKey(String place) {
        return "externalCode=" + place + ",";
    }

    private static boolean deletes(Request request) {
        return request.method().equals("DELETE") || request.text().contains("DELETE " + OBJECT);
    }

    /** A place is also empty after a write that has failed, so the request itself must ask for that. */
    private static boolean removes(Request request) {
        return deletes(request) || request.text().contains("\"status\":\"I\"");
    }

    private static boolean writes(Request request) {
        return !request.method().equals("GET")
                && request.contains(OBJECT)
                && !request.text().contains("GET ");
    }

    private void calm(SuccessFactorsTenant tenant) {
        locked.ifPresent(place -> tenant.odata().writes().lockRows(inKey(place), 0));
        tenant.requests().clear();
        tenant.faults().clear();
        tenant.faults()
                .on(request -> writes(request) && !killSwitch.survivesStep())
                .always(Fault.unavailable());
    }

    @Override
    public boolean disturb(String place) {
        if (world.oneIn(2)) {
            world.tell("  the target has locked " + place);
            locked = Optional.of(place);
            tenants.forEach(tenant -> tenant.odata().writes().lockRows(inKey(place), Integer.MAX_VALUE));
            return true;
        }
        Fault fault = world.pick(Fault.unavailable(), Fault.lostReply());
        int times = world.pick(1, 100);
        world.tell("  the target fails %d times".formatted(times));
        tenants.forEach(tenant -> tenant.faults().on(CostCentres::writes).first(times, fault));
        return false;
    }

    @Override
    public void annotate(ObjectNode row, SourceRecord record, Design design) {
        row.put(SLICES, purges && record.isActive() ? 2 : 1);
    }

    @Override
    public boolean isAddressedByRecord() {
        return true;
    }

    @Override
    public boolean deletesOrphans() {
        return !purges;
    }

    @Override
    public void close() {
        tenants.forEach(Tenant::close);
    }
}
