package io.hcmconnect.wire.soap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.engine.settings.Secret;
import io.hcmconnect.samples.Samples;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.wire.xml.XmlReader;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlRootElement;
import java.io.ByteArrayInputStream;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SoapTest {
    private static final String OPEN =
            "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'><e:Header><x/></e:Header><e:Body>";
    private static final String CLOSE = "</e:Body></e:Envelope>";

    @XmlRootElement(name = "login", namespace = "urn:t")
    static final class Login {
        @XmlElement(namespace = "urn:t")
        String password = "hush";
    }

    private static SoapReply reply(String xml) {
        return SoapReply.read(new ByteArrayInputStream(xml.getBytes(UTF_8)));
    }

    private static SoapFault fault(String sample) {
        return SoapReply.read(new ByteArrayInputStream(Samples.bytes(sample)))
                .fault()
                .orElseThrow();
    }

    @Test
    void valuesArriveAsTheyWereGivenAndSecretsDoNotPrint() {
        String value = "<a> & \"b\" ]]> \r\n\t 𠮷";
        SoapRequest request = new SoapRequest().usernameToken("isu@acme", new Secret("hush"));
        request.body(new QName("urn:t", "Get", "t"))
                .qualifiedAttribute("version", value)
                .add("Name", value)
                .child("None")
                .nil();

        XmlReader xml =
                SoapReply.read(new ByteArrayInputStream(request.bytes())).body();
        assertThat(xml.attribute("version")).contains(value);
        assertThat(xml.nextChild("Name")).isTrue();
        assertThat(xml.namespace()).isEqualTo("urn:t");
        assertThat(xml.text()).isEqualTo(value);
        assertThat(new String(request.bytes(), UTF_8))
                .contains("#PasswordText\">hush</wsse:Password>", "mustUnderstand=\"1\"");
        assertThat(request.pretty())
                .contains("isu@acme", Secret.MASK, "\n    <t:Get ")
                .doesNotContain("hush");
        assertThat(reply(request.pretty()).body().name()).isEqualTo("Get");
    }

    @Test
    void bindsSmallMessagesBothWays() {
        SoapRequest request = new SoapRequest().marshal(new Login()).mask("password");
        assertThat(request.pretty()).contains(Secret.MASK).doesNotContain("hush");
        assertThat(new String(request.bytes(), UTF_8)).contains(">hush<");

        XmlReader xml = reply(OPEN + "<r xmlns='urn:t'><a><password>x</password></a><b/></r>" + CLOSE)
                .body();
        xml.nextChild();
        assertThat(Jaxb.read(xml, Login.class).password).isEqualTo("x");
        assertThat(xml.nextChild()).isTrue();
        assertThat(xml.name()).isEqualTo("b");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 0x1B, 0xD800, 0xFFFF})
    void refusesTextThatXmlCannotCarry(int character) {
        Login login = new Login();
        login.password = "hush" + (char) character;
        assertThatThrownBy(() -> new SoapRequest().marshal(login))
                .hasMessageContaining("password")
                .hasMessageNotContaining("hush");
        assertThatThrownBy(
                        () -> new SoapRequest().body(new QName("urn:t", "Get")).add("Name", login.password))
                .hasMessageContaining("Name holds the character U+%04X", character);
    }

    @Test
    void readsCapturedFaults() {
        assertThat(Samples.list("workday/faults")).map(SoapTest::fault).allSatisfy(fault -> {
            assertThat(fault.code()).matches("(Client|Server)\\.\\w+");
            assertThat(fault.reason()).isNotEmpty();
        });
        assertThat(fault("workday/faults/validation_invalid_id_multi.xml")
                        .detail()
                        .all("Validation_Error"))
                .hasSizeGreaterThan(1)
                .allMatch(error -> error.text("Xpath").isPresent());
        SoapFault session = fault("successfactors/sfapi/fault-invalid-session-soap12.xml");
        assertThat(session.code()).isEqualTo("Receiver");
        assertThat(session.detail().text("errorCode")).contains("INVALID_SESSION");
    }

    @Test
    void aFaultIsNeverTakenForData() {
        SoapReply bare = reply(OPEN + "<e:Fault><faultstring>No</faultstring></e:Fault>" + CLOSE);
        assertThatThrownBy(bare::body).hasMessage("No");
        assertThat(reply(OPEN + "<Fault/>" + CLOSE).fault()).isEmpty();
        assertThat(reply(OPEN + CLOSE).isEmpty()).isTrue();
        assertThat(reply("<Data/>").body().name()).isEqualTo("Data");
    }

    @Test
    void noCutOffReplyPassesForWhole() {
        String whole = OPEN + "<r><a>1 &amp; 2</a></r>" + CLOSE;
        reply(whole).body().finish();
        IntStream.range(0, whole.length())
                .forEach(length -> assertThatThrownBy(
                                () -> reply(whole.substring(0, length)).body().finish())
                        .isInstanceOfSatisfying(
                                ConnectorException.class,
                                e -> assertThat(e.kind()).isEqualTo(Kind.INCOMPLETE)));
    }
}
