package io.hcmconnect.flows.definition;

import io.hcmconnect.flows.pgp.PgpNames;
import io.hcmconnect.runtime.options.FeedText;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What happens to a target file's bytes on their way out.
 *
 * @param armor absent leaves it to the file's name
 * @param keep for how long a copy stays, so that it can be issued again
 */
public record Handover(
        List<Located> encryptTo, Optional<Located> signWith, Optional<Boolean> armor, Optional<Duration> keep) {
    static Handover read(YamlSection target, Located path) {
        Optional<Duration> keep =
                target.parsed("keep", text -> FeedText.interval("this", text)).filter(time -> !time.isZero());
        Optional<YamlSection> section = target.section("pgp");
        if (section.isEmpty()) {
            if (!target.has("pgp") && PgpNames.promisesPgp(path.text())) {
                target.errors().add(path, "plain text must not go under this name. Add 'pgp: {encryptTo: KEY}'.");
            }
            return new Handover(List.of(), Optional.empty(), Optional.empty(), keep);
        }
        YamlSection pgp = section.get();
        Handover handover = new Handover(
                pgp.list("encryptTo"),
                pgp.text("signWith"),
                pgp.has("armor") ? Optional.of(pgp.flag("armor", false)) : Optional.empty(),
                keep);
        if (handover.encryptTo().isEmpty() && (pgp.has("encryptTo") || !pgp.has("signWith"))) {
            pgp.errors().add(pgp.place(), "name a key in 'encryptTo', in 'signWith', or in both.");
        }
        refuseOtherKeys(pgp);
        return handover;
    }

    static void refuseOtherKeys(YamlSection pgp) {
        if (pgp.keys().contains("passphrase")) {
            pgp.errors()
                    .add(
                            pgp.placeOf("passphrase"),
                            "a flow file holds no secret. For the key, name a YAML file with 'keyFile' and 'passphrase'.");
        } else {
            pgp.refuseOtherKeys();
        }
    }

    public List<Located> keys() {
        return Stream.concat(encryptTo.stream(), signWith.stream()).toList();
    }
}
