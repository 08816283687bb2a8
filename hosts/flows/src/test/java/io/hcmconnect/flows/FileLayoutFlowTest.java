package io.hcmconnect.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.flows.definition.InvalidFlowException;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileLayoutFlowTest extends OnAWorkbench {
    private static final String SOURCE = """
            name: vendor
            source: {file: in.csv, columns: {id: text, name: text, pay: decimal, children: text}, key: id}
            """;
    private static final String FAMILIES = SOURCE + """
            records:
              employee:
                map: {type: "'E'", id: id, pay: pay}
              child:
                rows: "coalesce(children, '').split('/')"
                filter: row != ''
                map: {type: "'C'", name: row}
            """;

    @BeforeEach
    void start() throws IOException {
        bench.write("in.csv", "id,name,pay,children\n007,Ada,10.50,Al/Bo\n008,Maximilian,2.25,\n");
    }

    @Test
    void aValueThatDoesNotFitParksItsRecordWhichNoTotalCounts() throws IOException {
        String flow = SOURCE + """
                map: {id: id, name: name, pay: pay}
                target:
                  file: out.txt
                  format: fixed
                  trailer: {id: "'END'", name: null, pay: sums.pay, count: count}
                  widths: {id: 4, name: 5, pay: {width: 6, align: right, pad: " "}, count: 1}
                """;
        assertThatThrownBy(() -> bench.run(flow)).hasMessageContaining("'name' takes 10 bytes");
        assertThat(bench.file("out.txt")).doesNotExist();

        bench.run(flow + "onError: park");

        assertThat(bench.parked).singleElement().asString().contains("008", "its width is 5");
        assertThat(bench.read("out.txt")).isEqualTo("007 Ada   10.50\nEND       10.501\n");
    }

    @Test
    void recordTypesFollowEachOtherAndADeleteMayHaveItsOwn() throws IOException {
        String flow = FAMILIES + """
                skipUnchanged: true
                onDelete: {map: {leaver: {type: "'X'", id: change.key}}}
                target:
                  file: "out_{sequence}.csv"
                  separator: "|"
                  header: {type: "'H'", number: sequence, employees: counts.employee}
                  trailer: {type: "'T'", children: counts.child, lines: lines, pay: sums.employee.pay * 2}
                """;
        bench.run(flow);
        bench.run(flow);
        bench.write("in.csv", "id,name,pay,children\n007,Ada,10.50,Al/Bo\n");
        bench.run(flow);

        assertThat(bench.read("out_1.csv")).isEqualTo("H|1|2\nE|007|10.50\nC|Al\nC|Bo\nE|008|2.25\nT|2|6|25.50\n");
        assertThat(bench.read("out_2.csv")).isEqualTo("H|2|0\nX|008\nT|0|3|0\n");
    }

    @Test
    void aRecordThatGivesNoLineIsNotDelivered() {
        RunCounts counts =
                bench.run(SOURCE + "records: {rich: {filter: pay > 5, map: {id: id}}}\ntarget: {file: out.csv}");

        assertThat(List.of(counts.delivered(), counts.filtered())).containsExactly(1L, 1L);
    }

    @Test
    void xmlHasTheUsersNames() throws IOException {
        bench.run(SOURCE + """
                filter: id == '007'
                map:
                  Name: name
                  '@id': id
                  Pay: {'@currency': "'EUR'", '#text': pay}
                records:
                  b:Child:
                    rows: children.split('/')
                    map: {'@name': row}
                target:
                  file: out.xml
                  element: Staff
                  item: Employee
                  namespace: urn:vendor
                  header: {'@xmlns:b': "'urn:b'", '@count': count, Sender: "'A&B'"}
                  trailer: {Total: count}
                """);

        assertThat(bench.read("out.xml")).isEqualTo("""
                <?xml version="1.0" encoding="UTF-8"?>
                <Staff xmlns="urn:vendor" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:b="urn:b" count="1">
                <Sender>A&amp;B</Sender>
                <Employee id="007"><Name>Ada</Name><Pay currency="EUR">10.50</Pay>\
                <b:Child name="Al"></b:Child><b:Child name="Bo"></b:Child></Employee>
                <Total>1</Total>
                </Staff>
                """);
    }

    @Test
    void csvGetsTheTrueValueOrNone() throws IOException {
        bench.write("in.csv", "id,name,pay,children\n1,@Home Advisor,,\n2,=1+1,,\n");
        String flow = SOURCE + "onError: park\nmap: {name: name}\ntarget: {file: 'out_{run}.csv', header: false%s}";

        bench.run(flow.formatted(""));
        assertThat(bench.parked).singleElement().asString().contains("would run as a formula");
        bench.run(flow.formatted(", guardFormulas: false"));
        bench.run(flow.formatted(", guardFormulas: true"));

        assertThat(bench.read("out_1.csv")).isEqualTo("@Home Advisor\n");
        assertThat(bench.read("out_2.csv")).isEqualTo("@Home Advisor\n=1+1\n");
        assertThat(bench.read("out_3.csv")).isEqualTo("'@Home Advisor\n'=1+1\n");
    }

    @Test
    void aPreviewShowsAWorkbookAsText() {
        FlowPreview preview = bench.flow(SOURCE + "map: {id: id}\ntarget: {file: 'out_{sequence}.xlsx'}")
                .preview(
                        Optional.of(bench.store), RunRequest.of(Mode.RUN, Trigger.command()), 10, new RunListener() {});

        assertThat(preview.toString()).contains("out_1.xlsx", "007");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            format: fixed, widths: {type: 1, id: 3}                  => lacks: employee/pay, child/name
            format: csv, widths: {child: {nmae: 3}}                  => Did you mean 'child/name'?
            format: csv, widths: {id: {width: 3, cutt: true}}        => Did you mean 'cut'?
            format: csv, widths: {id: wide}                          => whole number
            format: csv, encoding: ansi                              => such as UTF-8
            format: csv, trailer: {total: sums.pay}                  => sums.employee.pay
            format: csv, trailer: {total: counts.children}           => children
            format: csv, lineEnding: none                            => without a line ending
            format: xlsx, encoding: windows-1252                     => no such key
            format: json, trailer: {total: count}                    => no such key
            format: fixed, header: true                              => no titles
            format: xml, element: 'a:Staff'                          => declare the prefix
            format: xml, item: 'My Staff'                            => does not allow
            """)
    void aMistakeIsNamedBeforeAnythingIsRead(String keys, String message) {
        assertThatThrownBy(() -> bench.flow(FAMILIES + "target: {file: out.txt, " + keys + "}")
                        .check(Map.of()))
                .isInstanceOf(InvalidFlowException.class)
                .hasMessageContaining(message);
    }
}
