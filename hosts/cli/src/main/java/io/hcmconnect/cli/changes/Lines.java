package io.hcmconnect.cli.changes;

import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.sync.Parcel;
import io.hcmconnect.sync.Target;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes changes as JSON Lines. A batch is delivered once it has been flushed. */
final class Lines implements Target.Batched {
    private final OutputStream out;

    Lines(OutputStream out) {
        this.out = out;
    }

    @Override
    public void send(List<Parcel> batch, Target.Outcomes outcomes) {
        try {
            ByteArrayOutputStream lines = new ByteArrayOutputStream();
            for (Parcel parcel : batch) {
                ChangeJson.write(parcel.change()).writeTo(lines);
                lines.write('\n');
            }
            lines.writeTo(out);
            out.flush();
        } catch (IOException e) {
            throw FileFailure.writing("the output", e);
        }
        batch.forEach(outcomes::delivered);
    }
}
