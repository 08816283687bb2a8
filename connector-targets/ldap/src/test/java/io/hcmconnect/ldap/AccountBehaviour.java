package io.hcmconnect.ldap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.unboundid.ldap.sdk.DN;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.LDAPURL;
import com.unboundid.ldap.sdk.Modification;
import com.unboundid.ldap.sdk.ModificationType;
import io.hcmconnect.contract.ConnectorTester;
import io.hcmconnect.servers.Relay;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.WritePlan;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on every server. */
abstract class AccountBehaviour extends OnADirectory {
    @Test
    void writesOnlyWhatDiffersAndShowsOldAndNewValues() throws Exception {
        upsert(row("1", "ann").put("title", "Clerk").put("l", "Oslo"));
        assertThat(plan(
                                request(Action.UPSERT),
                                row("1", "ann").put("title", "Clerk").put("st", ""))
                        .requests())
                .isEmpty();

        ObjectNode promoted = row("1", "ann").put("title", "Chief").put("l", "");
        WritePlan plan = plan(request(Action.UPSERT), promoted);
        assertThat(plan.requests())
                .extracting(Plan.Request::body)
                .containsExactly("replace title: Chief\nreplace l: \n");
        assertThat(plan.toString()).contains("title \"Clerk\" -> \"Chief\", l \"Oslo\" -> null");

        upsert(promoted);
        assertThat(account("1").getAttributeValue("title")).isEqualTo("Chief");
        assertThat(account("1").hasAttribute("l")).isFalse();
    }

    @Test
    void disablesALeaverAndEnablesTheSameAccountAgain() throws Exception {
        upsert(row("1", "ann"));
        Entry hired = account("1");
        assertThat(isDisabled("1")).isFalse();
        assertThat(plan(request(Action.DELETE), row("1")).differences())
                .extracting(Difference::effect)
                .containsExactly(Difference.Effect.DISABLE);

        apply(request(Action.DELETE), row("1"));
        upsert(row("1", "ann").put("title", "Former clerk"));
        assertThat(isDisabled("1")).isTrue();
        assertThat(ids(Filter.field("active").eq(false))).containsExactly("1");

        upsert(row("1", "other", "ann").put("active", true));
        assertThat(isDisabled("1")).isFalse();
        assertThat(account("1").getDN()).isEqualTo(hired.getDN());
        assertThat(write(request(Action.DELETE), row("2"))).allMatch(Outcome::notFound);
    }

    @Test
    void takesTheFirstFreeNameInTheWholeTreeAndKeepsIt() throws Exception {
        Entry outsider = add(setting("baseDn"), "ALEE");
        ObjectNode[] namesakes = {row("1", "alee", "alee2", "alee3"), row("2", "alee", "alee2", "alee3")};
        assertThat(plan(request(Action.UPSERT), namesakes).toString()).contains(login + ": alee2", login + ": alee3");

        upsert(namesakes);
        assertRejected(request(Action.UPSERT), row("3", "alee", "alee2"), "'alee' is taken; 'alee2' is taken");
        admin.delete(outsider.getDN());
        upsert(namesakes);
        assertThat(account("1").getAttributeValue(login)).isEqualTo("alee2");
        assertThat(account("2").getAttributeValue(login)).isEqualTo("alee3");
    }

    @Test
    void makesAnAddressThatNobodyHasAndLeavesItAfterwards() throws Exception {
        add(base, "old", "mail: ann@hr.test");
        WriteRequest request = request(Action.UPSERT, "addressDomain", "hr.test");

        apply(request, row("1", "太郎", "ann", "ann2"));
        apply(request, row("1", "annie"));
        assertThat(account("1").getAttributeValue(login)).isEqualTo("annie");
        assertThat(account("1").getAttributeValue("mail")).isEqualTo("ann2@hr.test");
    }

    /** Each round drops the connection at another reply, from the handshake to the last write. */
    @Test
    void aDroppedConnectionCostsNoChangeAndMakesNoSecondAccount() throws Exception {
        LDAPURL url = new LDAPURL(setting("url"));
        AtomicInteger untilDrop = new AtomicInteger();
        WriteRequest upsert = request(Action.UPSERT, "createContainers", "true");
        try (Relay relay = new Relay(url.getPort(), () -> untilDrop.decrementAndGet() != 0)) {
            tester.close();
            tester = connect(Map.of("url", url.getScheme() + "://127.0.0.1:" + relay.port()));
            for (int reply = 1; untilDrop.get() <= 0; reply++) {
                untilDrop.set(reply);

                apply(upsert, row("1", "ann", "ann2").put("managerId", "2"), row("2", "bob", "bob2"));
                apply(
                        upsert,
                        row("2", "rob", "rob2").put("container", "Unit" + reply).put("active", false));
                assertManager("1", "2");
                apply(request(Action.DELETE, "leavers", "delete"), row("1"));

                assertThat(accounts(base)).as("Dropped at reply " + reply).hasSize(1);
                assertThat(account("2").getDN()).containsIgnoringCase("=rob,ou=Unit" + reply + ",");
                assertThat(isDisabled("2")).isTrue();
                admin.delete(account("2").getDN());
            }
        }
    }

    @Test
    void aDirectoryThatDropsEveryConnectionFailsTheWrite() throws Exception {
        LDAPURL url = new LDAPURL(setting("url"));
        try (Relay relay = new Relay(url.getPort(), () -> false);
                ConnectorTester cutOff = connect(Map.of("url", url.getScheme() + "://127.0.0.1:" + relay.port()))) {
            assertThatThrownBy(() -> cutOff.write(request(Action.UPSERT), json(row("1", "ann"))))
                    .isInstanceOfSatisfying(
                            ConnectorException.class,
                            failure -> assertThat(failure.kind()).isEqualTo(ConnectorException.Kind.NETWORK));
        }
    }

    @Test
    void setsSomeFieldsAtCreationOnly() throws Exception {
        WriteRequest request = request(Action.UPSERT, "createOnly", "title, " + login);
        apply(request, row("1", "ann").put("title", "Clerk"));
        apply(request, row("1", "annie").put("title", "Chief").put("l", "Oslo"));

        assertThat(account("1").toLDIFString()).contains("title: Clerk", "l: Oslo", login + ": ann\n");
        assertThatThrownBy(() -> write(request(Action.UPSERT, "createOnly", "titel")))
                .hasMessageContaining("Did you mean 'title'");
    }

    @Test
    void linksAManagerOnceBothExistAndFollowsARenameAndAMove() throws Exception {
        upsert(row("1", "ann").put("managerId", "2"), row("2", "bob").put("managerId", "2"));
        assertManager("1", "2");

        apply(
                request(Action.UPSERT, "createContainers", "true"),
                row("2", "robert").put("container", "Board").put("title", "Chief"));
        assertThat(account("2").getParsedDN().getParent()).isEqualTo(new DN("ou=Board," + base));
        assertThat(account("2").getRDN().getAttributeValues()).containsExactly("robert");
        assertManager("1", "2");
        assertManager("2", "2");

        ObjectNode moved = row("1", "ann").put("managerId", "3");
        assertThat(write(request(Action.UPSERT), moved)).allMatch(Outcome::unfinished);
        assertThat(account("1").hasAttribute("manager")).isFalse();
        upsert(row("3", "cy"));
        upsert(moved);
        assertManager("1", "3");
        assertThat(tester.query(Query.of(server.accountClass()).withSelect(List.of("managerId")))
                        .records())
                .extracting(record -> record.path("managerId").asText(""))
                .containsExactlyInAnyOrder("3", "2", "");
    }

    @Test
    void adoptsOnlyWhenAskedAndNeverAnotherEmployeesAccount() throws Exception {
        Entry unclaimed = add(base, "ann");
        Entry others = add(base, "bob", id + ": 99");
        assertRejected(request(Action.UPSERT), row("1", "ann"), "is taken");

        apply(request(Action.UPSERT, "adoptBy", login), row("1", "ann"), row("2", "bob", "bob2"));
        assertThat(account("1").getDN()).isEqualTo(unclaimed.getDN());
        assertThat(account("2").getAttributeValue(login)).isEqualTo("bob2");
        assertThat(admin.getEntry(others.getDN())).isEqualTo(others);
    }

    @Test
    void twoMatchesChangeNothing() throws Exception {
        List<Entry> twins =
                List.of(add(base, "ann", id + ": 1"), add(base, "ann2", id + ": 1"), add(base, "ann3", id + ": 1"));

        assertRejected(request(Action.UPSERT), row("1", "ann"), "Both");
        assertRejected(request(Action.DELETE), row("1"), "Both");
        assertThat(plan(request(Action.UPSERT), row("1", "ann")).refusals()).hasSize(1);
        assertThat(accounts(base)).containsExactlyInAnyOrderElementsOf(twins);
        assertThat(tester.query(Query.of(server.accountClass())).rejected())
                .extracting(Rejected::code)
                .containsOnly(Rejected.Code.DUPLICATE_KEY);
    }

    @Test
    void anAccountThatWasMovedAwayIsNeitherChangedNorMadeAgain() throws Exception {
        add(setting("baseDn"), "ann", id + ": 1");

        assertRejected(request(Action.UPSERT), row("1", "ann", "ann2"), "is not below");
        assertThat(accounts(base)).isEmpty();
    }

    @Test
    void takesARenameBackIfTheRestIsRefused() throws Exception {
        upsert(row("1", "ann"), row("2", "bob").put("managerId", "1"));
        String dn = account("1").getDN();

        // OpenLDAP requires a surname, and Active Directory takes six initials at most.
        assertRejected(
                request(Action.UPSERT), row("1", "annie").putNull("sn").put("initials", "A.B.C.D.E."), "refused");
        assertThat(account("1").getDN()).isEqualTo(dn);
        assertThat(account("1").getAttributeValues(login)).containsExactly("ann");
        assertManager("2", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"O'Neil, Jr.", "#1 (ext)", "太郎", "*", "a)(sn=*", "x+sn=y,ou=z", "back\\2a \"q\""})
    void namesStayValues(String name) throws Exception {
        String naming = login.equals("uid") ? login : "cn";
        upsert(row("0", "bystander"));
        ObjectNode row = row(name, "ann").put(naming, name).put("sn", name).put("container", name);

        apply(
                request(Action.UPSERT, "createContainers", "true"),
                row,
                row("2", "bob").put("managerId", name));
        DN dn = account(name).getParsedDN();
        assertThat(dn.getRDNs()[0].getAttributeValues()).containsExactly(name);
        assertThat(dn.getRDNs()[1].getAttributeValues()).containsExactly(name);
        assertThat(dn.getParent().getParent()).isEqualTo(new DN(base));
        assertManager("2", name);
        assertThat(ids(Filter.field("sn").eq(name))).containsExactly(name);
        assertThat(ids(Filter.field("sn").like(name + "%"))).containsExactly(name);
        assertThat(plan(request(Action.UPSERT), row).requests()).isEmpty();
    }

    @Test
    void filtersAndPages() {
        upsert(IntStream.range(0, 7)
                .mapToObj(n -> row("" + n, "u" + n).put("title", n < 3 ? "Title " + n : null))
                .toArray(ObjectNode[]::new));

        String changed = login.equals("uid") ? "modifyTimestamp" : "whenChanged";
        assertThat(ids(Filter.all())).hasSize(7);
        assertThat(ids(Filter.field("title").isNull())).containsExactlyInAnyOrder("3", "4", "5", "6");
        assertThat(ids(Filter.field("title")
                        .like("T%e%")
                        .and(Filter.field("title").ne("Title 1"))))
                .containsExactlyInAnyOrder("0", "2");
        assertThat(ids(Filter.field(id).in("1", "6").or(Filter.field(login).eq("u4"))))
                .containsExactlyInAnyOrder("1", "4", "6");
        assertThat(ids(Filter.field(changed).gt("2020-01-01T00:00:00Z"))).hasSize(7);
        assertThat(ids(Filter.field(changed).lt("2020-01-01T00:00:00Z"))).isEmpty();
    }

    @Test
    void seesWhatSomebodyChanged() throws Exception {
        ObjectNode[] rows = {row("1", "ann").put("active", true), row("2", "bob"), row("3", "cy"), row("4", "di")};
        upsert(rows);
        apply(request(Action.DELETE), row("1"));
        admin.modify(account("2").getDN(), new Modification(ModificationType.REPLACE, "sn", "Edited"));
        admin.delete(account("3").getDN());

        assertThat(tester.connection().writes().orElseThrow().compare(request(Action.UPSERT), json(rows)))
                .extracting(Difference::effect)
                .containsExactly(
                        Difference.Effect.UPDATE,
                        Difference.Effect.UPDATE,
                        Difference.Effect.CREATE,
                        Difference.Effect.NONE);
    }

    @Test
    void passwordsNeverPrint() {
        assertThat(plan(request(Action.UPSERT), row("1", "ann")).toString())
                .containsPattern("(unicodePwd|userPassword): \\*{8}\n")
                .doesNotContain(INITIAL_PASSWORD);
        upsert(row("1", "ann"));

        assertThat(tester.query(Query.of(server.accountClass())).records().toString())
                .doesNotContain("userPassword", "unicodePwd", "SSHA");
        assertRejected(request(Action.UPSERT), row("1", "ann").put("userPassword", "x"), "has no field");
    }

    @Test
    void theCheckNamesWhatIsWrong() {
        assertThat(findings(Map.of(), ConnectionCheck.Status.WARNING)).isEmpty();
        assertThat(findings(Map.of("baseDn", "ou=Nowhere," + base), ConnectionCheck.Status.FAILED)
                        .toString())
                .contains("does not exist");
        assertThat(findings(Map.of("idAttribute", "badge"), ConnectionCheck.Status.WARNING)
                        .toString())
                .contains("Try employeeNumber");
    }

    private void assertManager(String employee, String manager) throws Exception {
        assertThat(account(employee).getAttributeValueAsDN("manager"))
                .isEqualTo(account(manager).getParsedDN());
    }

    private List<String> ids(Filter filter) {
        return tester.query(Query.of(server.accountClass()).withFilter(filter).withPageSize(2)).records().stream()
                .map(record -> record.path(id).asText())
                .toList();
    }
}
