package io.hcmconnect.flows.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.contains;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.mapping.MappedRecord;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.write.ExecuteOperation;
import io.hcmconnect.spi.write.Submission;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.Target;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExecuteDestinationTest {
    @Test
    void aRecordIsInDoubtIfARowIsRefusedAfterAnotherWasWritten() {
        Json good = Json.of("{\"id\":1}");
        Json bad = Json.of("{\"id\":2}");
        ExecuteOperation service = mock(ExecuteOperation.class);
        when(service.submit("Put", good)).thenReturn(new Submission(List.of(), Optional.empty()));
        when(service.submit("Put", bad)).thenThrow(new ConnectorException(ConnectorException.Kind.REFUSED, "No."));
        MappedRecord partly = message("a", good, bad);
        MappedRecord refused = message("b", bad, good);
        Target.Outcomes outcomes = mock(Target.Outcomes.class);

        new ExecuteDestination(service, "Put", "tenant", false).send(List.of(partly, refused), outcomes);

        verify(outcomes).unknown(eq(partly.outgoing()), contains("Only some"));
        verify(outcomes).rejected(refused.outgoing(), "No.");
    }

    @Test
    void oneEmployeesRecordsGoOneAfterAnother() {
        List<Json> rows = IntStream.range(0, 60)
                .mapToObj(n -> Json.of("{\"id\":" + n + "}"))
                .toList();
        List<Json> begunAndEnded = new CopyOnWriteArrayList<>();
        ExecuteOperation service = mock(ExecuteOperation.class);
        when(service.concurrency()).thenReturn(8);
        when(service.submit(eq("Put"), any())).thenAnswer(call -> {
            begunAndEnded.add(call.getArgument(1));
            Thread.sleep(2);
            begunAndEnded.add(call.getArgument(1));
            return new Submission(List.of(), Optional.empty());
        });

        new ExecuteDestination(service, "Put", "tenant", false)
                .send(rows.stream().map(row -> message(row.toString(), row)).toList(), mock(Target.Outcomes.class));

        assertThat(begunAndEnded)
                .isEqualTo(rows.stream().flatMap(row -> Stream.of(row, row)).toList());
    }

    private static MappedRecord message(String key, Json... rows) {
        return new MappedRecord(
                new OutgoingChange(
                        Change.of(key, Change.Kind.UPSERT, rows[0]).withEmployeeId(Optional.of("21001")),
                        List.of(rows)),
                new Parameters(Clock.systemUTC())::scope);
    }
}
