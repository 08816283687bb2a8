package io.hcmconnect.flows.endpoint;

import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.Handover;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.Pickup;
import io.hcmconnect.flows.pgp.PgpKey;
import io.hcmconnect.flows.pgp.PgpKey.Use;
import io.hcmconnect.flows.pgp.PgpNames;
import io.hcmconnect.flows.pgp.PgpReader;
import io.hcmconnect.flows.pgp.PgpWriter;
import io.hcmconnect.spi.ConnectionCheck.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Opens the PGP keys that a flow names. A key that is unfit is noted as a mistake of the flow. */
public record PgpKeys(ResourceResolver resources, Instant now, FlowErrors errors) {
    /** The same place, which now gets only what is signed and encrypted as the flow says. */
    public FileSink sealing(Handover spec, FileSink sink) {
        if (spec.keys().isEmpty()) {
            return sink;
        }
        List<PgpKey> recipients = read(spec.encryptTo(), Use.ENCRYPT);
        Optional<PgpKey> signer =
                read(spec.signWith().stream().toList(), Use.SIGN).stream().findFirst();
        return (path, overwrite, content) -> {
            boolean armor = spec.armor().orElse(PgpNames.isArmored(path));
            return sink.put(path, overwrite, out -> {
                PgpWriter.Message message = new PgpWriter(recipients, signer, armor, now).open(path, out);
                content.writeTo(message);
                message.finish();
            });
        };
    }

    /** Nothing if the source's files are plain. */
    public Optional<PgpReader> reader(Pickup spec) {
        return spec.keys().isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new PgpReader(read(spec.decryptWith(), Use.DECRYPT), read(spec.verifyWith(), Use.VERIFY)));
    }

    /** When each of a flow's keys expires. */
    public List<Finding> expiry(FlowFile flow) {
        List<PgpKey> keys = new ArrayList<>();
        flow.pickups().forEach(spec -> {
            keys.addAll(read(spec.decryptWith(), Use.DECRYPT));
            keys.addAll(read(spec.verifyWith(), Use.VERIFY));
        });
        flow.fileTargets().forEach(target -> {
            keys.addAll(read(target.handover().encryptTo(), Use.ENCRYPT));
            keys.addAll(read(target.handover().signWith().stream().toList(), Use.SIGN));
        });
        return keys.stream().map(key -> key.expiry()).toList();
    }

    private List<PgpKey> read(List<Located> names, Use use) {
        return names.stream()
                .flatMap(place ->
                        errors.attempt(place, name -> PgpKey.read(name, resources.pgpKey(name), use, now)).stream())
                .toList();
    }
}
