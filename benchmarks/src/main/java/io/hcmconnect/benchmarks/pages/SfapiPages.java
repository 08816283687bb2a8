package io.hcmconnect.benchmarks.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.samples.Samples;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.Map;
import java.util.stream.Collectors;

/** SFAPI with one entity, whose every query gives the same single page. */
public record SfapiPages(Page description, Page page) implements Service {
    private static final String NIL = " xsi:nil=\"true\" xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"/>";

    /** Copies of a captured employee, under the captured description. */
    public static SfapiPages ofEmployees(int employees) {
        // The capture's owner seems to have added the one old value.
        Template employee = Template.of(
                        "successfactors/ce/query-delta-newhire-soap12.xml", "sfobject", "<previous>\\w*</previous>")
                .get(0)
                .vary("(?<=<per_person_uuid>)\\w+", Template::guid)
                .vary("(?<=<id>|_id>|_id_external>|_name>)[^<]+", Template::numbered)
                .vary("(?<=>)(19|20)\\d\\d-\\d\\d-\\d\\d", Template::date);
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        for (int copy = 0; copy < employees; copy++) {
            employee.write(copy, rows);
        }
        return new SfapiPages(
                Page.xml(Samples.bytes("successfactors/ce/describeEx-compoundemployee-soap12.xml")),
                result(rows.toString(UTF_8), employees));
    }

    /** No plain entity is among the captures, so this one takes the fields of OData's {@code User}. */
    public static SfapiPages ofUsers(int users) {
        EdmEntity user = EdmEntity.read(EdmEntity.USERS, "User");
        StringBuilder rows = new StringBuilder();
        for (String id : ODataPages.ids(users)) {
            rows.append("<sfobject>" + element("id", "USR-" + id) + element("type", "User"));
            user.row(id)
                    .forEach((name, value) -> rows.append(value.map(given -> element(
                                    name, spell(given.toString(), user.types().getOrDefault(name, ""))))
                            .orElse("<" + name + NIL)));
            rows.append("</sfobject>");
        }
        String fields = user.types().entrySet().stream()
                .map(field -> field(field.getKey(), field.getValue()))
                .collect(Collectors.joining());
        return new SfapiPages(
                reply("describeSFObjectsEx", element("type", "user") + field("id", "String") + fields),
                result(rows.toString(), users));
    }

    @Override
    public Map<String, String> settings() {
        return SUCCESSFACTORS;
    }

    @Override
    public Page answer(URI address, String body) {
        if (body.contains("queryString")) {
            return page;
        } else if (body.contains("describeSFObjectsEx")) {
            return description;
        }
        return body.contains("credential") ? reply("login", element("sessionId", "1")) : reply("logout", "true");
    }

    private static String spell(String value, String edmType) {
        return edmType.equals("DateTime") ? value.substring(0, value.indexOf('T')) : value.replace("&", "&amp;");
    }

    private static String field(String name, String edmType) {
        String type = switch (edmType) {
            case "Boolean" -> "boolean";
            case "Int32", "Int64" -> "long";
            case "Single", "Double" -> "double";
            case "DateTime" -> "date";
            case "DateTimeOffset" -> "datetime";
            default -> "string";
        };
        return element("field", element("name", name) + element("dataType", type) + element("selectable", "true"));
    }

    private static Page result(String rows, int count) {
        return reply("query", rows + element("numResults", count) + element("hasMore", false));
    }

    private static Page reply(String operation, String result) {
        return Page.xml("<?xml version='1.0' encoding='UTF-8'?><S:Envelope"
                + " xmlns:S=\"http://schemas.xmlsoap.org/soap/envelope/\"><S:Body><" + operation
                + "Response xmlns=\"urn:sfobject.sfapi.successfactors.com\">" + element("result", result) + "</"
                + operation + "Response></S:Body></S:Envelope>");
    }

    private static String element(String name, Object content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }
}
