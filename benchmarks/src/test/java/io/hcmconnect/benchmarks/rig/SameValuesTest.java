package io.hcmconnect.benchmarks.rig;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SameValuesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"Hire_Date":"2026-03-01"}         | {"hireDate":"2026-03-01T00:00:00Z"}
            {"a":"2026-03-01T09:00:00-07:00"}  | {"a":"2026-03-01T16:00:00.000Z"}
            {"a":[{"b":100,"c":true}]}         | {"a":{"c":"true","b":"100.0"}}
            {"r":{"WID":"1","Unit_ID":"2"}}    | {"r":{"id":[{"value":"1","type":"WID"},{"value":"2","type":"Unit_ID"}]}}
            """)
    void spellingMayDiffer(String ours, String theirs) {
        assertThatNoException().isThrownBy(() -> check(ours, theirs, 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":"x"}                   | {"a":"X"}
            {"a":"x"}                   | {"b":"x"}
            {"a":"x","b":"y"}           | {"a":"y","b":"x"}
            {"a":"x","b":null}          | {"a":"x"}
            {"a":null}                  | {"a":"null"}
            {"a":"007"}                 | {"a":7}
            {"a":100}                   | {"a":1.00}
            {"a":[1,2]}                 | {"a":[2,1]}
            {"a":"2026-03-01"}          | {"a":"2026-03-01T00:00:00+01:00"}
            {"r":{"WID":"1"}}           | {"r":{"id":[{"value":"1","type":"Unit_ID"}]}}
            {}                          | {}
            """)
    void valuesMayNot(String ours, String theirs) {
        assertThatIllegalStateException().isThrownBy(() -> check(ours, theirs, 1));
    }

    @ParameterizedTest
    @CsvSource({"2,1,2", "1,2,2", "2,3,2", "1,1,2", "3,3,2"})
    void bothMustHoldEveryRecord(int ours, int theirs, int expected) {
        String line = "{\"a\":1}\n";
        assertThatIllegalStateException()
                .isThrownBy(() -> check(line.repeat(ours), line.repeat(theirs), expected))
                .withMessageContaining("do not both hold 2 records");
    }

    private void check(String ours, String theirs, int records) throws IOException {
        SameValues.check(
                Files.writeString(folder.resolve("ours"), ours),
                Files.writeString(folder.resolve("theirs"), theirs),
                records);
    }
}
