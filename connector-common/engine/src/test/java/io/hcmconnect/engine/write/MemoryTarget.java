package io.hcmconnect.engine.write;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.picklist.PickListCache;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickListBinding;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickListOption;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.WriteRequest;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Emails, grouped by person, that go nowhere. */
final class MemoryTarget implements Target, WritePipeline.Targets {
    private static final ObjectType EMAIL = ObjectType.builder(
                    "Email",
                    Structure.of(
                            "Email",
                            List.of(
                                    Field.of("person", Scalar.TEXT, Field.Trait.REQUIRED),
                                    Field.of("number", Scalar.INTEGER),
                                    Field.of("kind", Scalar.TEXT)
                                            .withPickList(new PickListBinding("kinds", PickListForm.ID))
                                            .withMaxLength(2),
                                    Field.of("address", Scalar.TEXT, Field.Trait.REQUIRED)
                                            .withMaxLength(5),
                                    Field.of("state", Scalar.TEXT).withAllowedValues(List.of("on", "off")),
                                    Field.of("note", Scalar.TEXT),
                                    Field.of("stamp", Scalar.INSTANT))))
            .keys(List.of("person", "number"))
            .writeGroup(List.of("person"))
            .build();

    final List<Batch> sent = new CopyOnWriteArrayList<>();
    Limits limits = new Limits(3, 5, 1);
    boolean purges;
    Consumer<Batch> beforeAnswer = batch -> {};
    PickListCache.Loader lists = id -> List.of(
            new PickListOption(id, "11", Optional.of("BUSINESS"), Map.of(), true, Optional.empty()),
            new PickListOption(id, "12", Optional.of("OLD"), Map.of(), false, Optional.empty()));

    WritePipeline pipeline() {
        return new WritePipeline(this, new PickListCache(lists, "en_US", Clock.systemUTC()));
    }

    @Override
    public List<Setting> options(String object) {
        return List.of();
    }

    @Override
    public Target target(WriteRequest request, Settings options) {
        return this;
    }

    @Override
    public ObjectType type() {
        return EMAIL;
    }

    @Override
    public Limits limits() {
        return limits;
    }

    @Override
    public List<String> required() {
        return List.of("person");
    }

    @Override
    public boolean accepts(Field field) {
        return !field.name().equals("stamp");
    }

    @Override
    public boolean replacesGroups() {
        return purges;
    }

    @Override
    public List<String> faults(ObjectNode values) {
        return List.of();
    }

    @Override
    public Plan plan(Batch batch) {
        return new Plan(List.of(new Plan.Request("PUT", "")), List.of());
    }

    @Override
    public void send(Batch batch) {
        sent.add(batch);
        Group.rowsOf(batch.groups()).forEach(row -> batch.settle(row, Outcome.Status.UNKNOWN, "No answer."));
        beforeAnswer.accept(batch);
        Group.rowsOf(batch.groups()).forEach(row -> batch.settle(row, Outcome.Status.APPLIED, ""));
    }
}
