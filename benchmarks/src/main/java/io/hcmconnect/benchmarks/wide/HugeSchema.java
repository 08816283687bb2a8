package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Request;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** OData metadata of many entities, about 14 KB each, and of one hub that has a navigation to each of them. */
final class HugeSchema {
    static final String HUB = "cust_Hub";
    static final Pattern NAVIGATION = Pattern.compile("cust_Object\\d+Nav");

    private static final int PROPERTIES = 50;
    private static final String FLAGS = "sap:required=\"false\" sap:creatable=\"true\" sap:updatable=\"true\""
            + " sap:upsertable=\"true\" sap:visible=\"true\" sap:sortable=\"true\" sap:filterable=\"true\"";

    private final int entities;

    HugeSchema(int workers) {
        entities = entities(workers);
    }

    static int entities(int workers) {
        return workers / 100;
    }

    /** As in the real service, only the whole tenant's document has the navigations. */
    Reply answer(Request request) {
        String[] path = request.path().split("/", -1);
        String asked = path[path.length - 2].split(",", -1)[0];
        return Reply.of(200, Reply.XML, asked.equals("v2") ? whole() : document(set(asked), type(asked, "")));
    }

    private String whole() {
        String links = each(name -> """
                <NavigationProperty Name="%1$sNav" Relationship="SFOData.%1$s_link" FromRole="hub" ToRole="far" %2$s/>
                """.formatted(name, FLAGS));
        String others = each(name -> type(name, "") + """
                <Association Name="%1$s_link"><End Type="SFOData.%2$s" Multiplicity="1" Role="hub"/>
                <End Type="SFOData.%1$s" Multiplicity="*" Role="far"/></Association>
                """.formatted(name, HUB));
        return document(set(HUB) + each(HugeSchema::set), type(HUB, links) + others);
    }

    private String each(UnaryOperator<String> text) {
        return IntStream.range(0, entities)
                .mapToObj(number -> text.apply("cust_Object" + number))
                .collect(Collectors.joining());
    }

    private static String set(String name) {
        return "<EntitySet Name=\"%1$s\" EntityType=\"SFOData.%1$s\" sap:label=\"%1$s\"/>".formatted(name);
    }

    private static String type(String name, String navigations) {
        String properties = IntStream.range(0, PROPERTIES)
                .mapToObj(number -> """
                        <Property Name="cust_field%1$d" Type="Edm.String" Nullable="true" %2$s MaxLength="255" \
                        sap:label="Field %1$d of %3$s"/>
                        """.formatted(number, FLAGS, name))
                .collect(Collectors.joining());
        return "<EntityType Name=\"%s\"><Key><PropertyRef Name=\"cust_field0\"/></Key>%s%s</EntityType>"
                .formatted(name, properties, navigations);
    }

    private static String document(String sets, String types) {
        return """
                <edmx:Edmx Version="1.0" xmlns:edmx="http://schemas.microsoft.com/ado/2007/06/edmx"
                 xmlns:sap="http://www.successfactors.com/edm/sap"><edmx:DataServices>
                <Schema Namespace="SFOData" xmlns="http://schemas.microsoft.com/ado/2008/09/edm">
                <EntityContainer Name="EntityContainer">%s</EntityContainer>%s</Schema></edmx:DataServices></edmx:Edmx>
                """.formatted(sets, types);
    }
}
