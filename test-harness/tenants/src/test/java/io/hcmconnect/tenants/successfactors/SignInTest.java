package io.hcmconnect.tenants.successfactors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.tenants.successfactors.auth.Accounts;
import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.crypto.dsig.CanonicalizationMethod;
import javax.xml.crypto.dsig.DigestMethod;
import javax.xml.crypto.dsig.SignatureMethod;
import javax.xml.crypto.dsig.Transform;
import javax.xml.crypto.dsig.XMLSignatureFactory;
import javax.xml.crypto.dsig.dom.DOMSignContext;
import javax.xml.crypto.dsig.spec.C14NMethodParameterSpec;
import javax.xml.crypto.dsig.spec.TransformParameterSpec;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class SignInTest extends OnATenant {
    private static final String USER = "User('000001')";

    @Test
    void theSameTokenComesBackUntilANewOneIsAskedFor() throws Exception {
        String signed = signed(assertion());
        JsonNode first = token(signed, "");
        clock.advance(Duration.ofMinutes(1));
        JsonNode second = token(signed, "");
        assertThat(second.get("access_token")).isEqualTo(first.get("access_token"));
        assertThat(second.get("expires_in").asInt()).isEqualTo(86_400 - 60);
        assertThat(use(first).statusCode()).isEqualTo(200);

        tenant.accounts().revokeTokens();
        assertThat(use(token(signed, "")).body()).startsWith("[LGN0022]");
        JsonNode fresh = token(signed, "&new_token=true");
        assertThat(use(fresh).statusCode()).isEqualTo(200);
        clock.advance(Duration.ofDays(1));
        assertThat(use(fresh).statusCode()).isEqualTo(403);
    }

    @Test
    void anExpiredTokenIsReplacedWithoutAskingForANewOne() throws Exception {
        String signed = signed(assertion());
        JsonNode old = token(signed, "");
        tenant.accounts().expireTokens();
        assertThat(use(old).statusCode()).isEqualTo(403);
        assertThat(use(token(signed, "")).statusCode()).isEqualTo(200);
        assertThat(tenant.accounts().tokensIssued()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        ">apiuser<, >api.user<, user is unknown",
        ">www.successfactors.com<, >example<, audience",
        "/oauth/token, /token, recipient",
        "T17:10, T16:55, expired",
        "T16:50, T17:05, not valid yet",
        ">demo-api-key<, >other<, api_key"
    })
    void refusesAWrongAssertion(String right, String wrong, String reason) throws Exception {
        JsonNode error = token(signed(assertion().replace(right, wrong)), "");
        assertThat(error.get("errorHttpCode").textValue()).isEqualTo("401");
        assertThat(error.get("errorMessage").asText()).contains(reason);
    }

    @Test
    void refusesAnAssertionThatIsUnsignedOrAlteredAfterSigning() throws Exception {
        assertThat(token(assertion(), "").toString()).contains("not signed");
        assertThat(token(signed(assertion()).replace(">tests<", ">other<"), "").toString())
                .contains("does not match");
    }

    @Test
    void aSessionSavesLoginsAndNeedsItsCsrfToken() {
        caller.data(USER);
        caller.data(USER);
        assertThat(tenant.odata().sessions().logins()).isEqualTo(1);
        assertThat(caller.with("X-CSRF-Token", null).get(USER).statusCode()).isEqualTo(403);
        clock.advance(Duration.ofMinutes(11));
        caller.data(USER);
        assertThat(tenant.odata().sessions().logins()).isEqualTo(2);
        tenant.odata().sessions().expire();
        caller.data(USER);
        assertThat(tenant.odata().sessions().logins()).isEqualTo(3);
    }

    @Test
    void wrongPasswordsLockTheAccount() {
        caller.with("Authorization", Caller.basic("wrong"));
        IntStream.range(0, Accounts.ATTEMPTS)
                .forEach(i -> assertThat(caller.get(USER).statusCode()).isEqualTo(401));
        assertThat(caller.with("Authorization", Caller.BASIC).get(USER).body()).contains("locked");
    }

    @Test
    void repliesAreDatedByTheTenantsClock() {
        assertThat(caller.get(USER).headers().allValues("Date")).containsExactly("Mon, 02 Mar 2026 17:00:00 GMT");
    }

    @Test
    void theKeyFileGoesWithTheTenant() {
        Path file = keyFile();
        assertThat(file).exists();
        tenant.close();
        assertThat(file).doesNotExist();
    }

    private HttpResponse<String> use(JsonNode token) {
        return new Caller(tenant)
                .with("Authorization", "Bearer " + token.get("access_token").asText())
                .get(USER);
    }

    private JsonNode token(String xml, String more) {
        String form = "grant_type=urn:ietf:params:oauth:grant-type:saml2-bearer&company_id=acme&client_id=demo-api-key"
                + "&assertion=" + URLEncoder.encode(Base64.getEncoder().encodeToString(xml.getBytes(UTF_8)), UTF_8)
                + more;
        return Caller.json(new Caller(tenant)
                .with("Content-Type", "application/x-www-form-urlencoded")
                .send("POST", tenant.url() + "/oauth/token", form));
    }

    private String assertion() {
        return """
                <Assertion xmlns="urn:oasis:names:tc:SAML:2.0:assertion" ID="a1" Version="2.0"><Issuer>tests</Issuer>
                <Subject><NameID>apiuser</NameID><SubjectConfirmation Method="urn:oasis:names:tc:SAML:2.0:cm:bearer">
                <SubjectConfirmationData NotOnOrAfter="2026-03-02T17:10:00Z" Recipient="%s/oauth/token"/>
                </SubjectConfirmation></Subject>
                <Conditions NotBefore="2026-03-02T16:50:00Z" NotOnOrAfter="2026-03-02T17:10:00Z">
                <AudienceRestriction><Audience>www.successfactors.com</Audience></AudienceRestriction></Conditions>
                <AttributeStatement><Attribute Name="api_key"><AttributeValue>demo-api-key</AttributeValue></Attribute>
                </AttributeStatement></Assertion>""".formatted(tenant.url());
    }

    private String signed(String xml) throws Exception {
        Element root = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)))
                .getDocumentElement();
        root.setIdAttribute("ID", true);
        var factory = XMLSignatureFactory.getInstance("DOM");
        List<Transform> transforms = List.of(
                factory.newTransform(Transform.ENVELOPED, (TransformParameterSpec) null),
                factory.newTransform(CanonicalizationMethod.EXCLUSIVE, (TransformParameterSpec) null));
        var info = factory.newSignedInfo(
                factory.newCanonicalizationMethod(CanonicalizationMethod.EXCLUSIVE, (C14NMethodParameterSpec) null),
                factory.newSignatureMethod(SignatureMethod.RSA_SHA256, null),
                List.of(factory.newReference(
                        "#a1", factory.newDigestMethod(DigestMethod.SHA1, null), transforms, null, null)));
        factory.newXMLSignature(info, null)
                .sign(new DOMSignContext(key(), root, root.getFirstChild().getNextSibling()));
        var out = new StringWriter();
        TransformerFactory.newDefaultInstance().newTransformer().transform(new DOMSource(root), new StreamResult(out));
        return out.toString();
    }

    private PrivateKey key() throws Exception {
        byte[] encoded =
                Base64.getMimeDecoder().decode(Files.readString(keyFile()).replaceAll("-----.*-----", ""));
        return KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(encoded));
    }

    private Path keyFile() {
        return Path.of(tenant.connectionSettings().get("auth.privateKeyFile"));
    }
}
