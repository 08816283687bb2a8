package io.hcmconnect.server.api;

import io.hcmconnect.engine.filter.ClauseParser;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.edit.FlowEnd;
import io.hcmconnect.server.edit.PickListConversion;
import io.hcmconnect.server.folder.FolderSnapshot;
import io.hcmconnect.server.folder.PgpKeyNames;
import io.hcmconnect.server.folder.RestrictedResolver;
import io.hcmconnect.server.http.ApiJson;
import io.hcmconnect.server.http.HttpCall;
import io.hcmconnect.server.input.JsonFields;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickLists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is set up, and the metadata behind it. */
record BrowseRoutes(Api api) {
    private record Resources(
            List<String> connections,
            List<String> services,
            List<String> sftp,
            List<String> folders,
            List<String> keys) {}

    private record ObjectPage(
            List<ObjectEntry> objects, int total, List<UnlistedView> unlisted, Optional<String> problem) {}

    private record ObjectEntry(String name, String category, String label) {}

    private record UnlistedView(String noun, String prefix, String hint, Map<String, String> options) {}

    private record FieldPage(List<FieldLevel.FieldView> fields, int total, boolean partial) {}

    private record OptionPage(List<OptionView> options, int total) {}

    private record OptionView(
            String id,
            boolean active,
            @OmitIfEmpty Optional<String> code,
            @OmitIfEmpty Optional<String> label) {}

    private record Converted(String where, List<String> select) {}

    List<ApiRoute> routes() {
        return List.of(
                ApiRoute.json("GET", "/api/connections", Role.BUILDER, asked -> setUp()),
                browse("/api/objects", BrowseRoutes::objects),
                browse("/api/object", BrowseRoutes::object),
                browse("/api/fields", this::fields),
                browse("/api/picklist", BrowseRoutes::pickList),
                ApiRoute.json("POST", "/api/filter/picklists", Role.BUILDER, asked -> convert(asked.call())));
    }

    private ApiRoute browse(String path, BiFunction<Connection, HttpCall, Object> answer) {
        return ApiRoute.json(
                "GET",
                path,
                Role.BUILDER,
                asked -> api.connections()
                        .with(
                                asked.call().required("connection"),
                                connection -> answer.apply(connection, asked.call())));
    }

    private Resources setUp() {
        FolderSnapshot contents = api.contents();
        return new Resources(
                contents.names(FolderSnapshot.Kind.CONNECTION),
                contents.names(FolderSnapshot.Kind.SERVICE),
                contents.names(FolderSnapshot.Kind.SFTP),
                RestrictedResolver.DATA_FOLDERS,
                PgpKeyNames.in(api.resolver().folder()));
    }

    private static ObjectPage objects(Connection connection, HttpCall call) {
        Browser browser = connection.browser();
        Optional<FlowEnd> end = end(call);
        List<UnlistedView> unlisted = end.map(one -> one.unlisted(browser)).orElseGet(browser::unlisted).stream()
                .map(kind -> new UnlistedView(kind.noun(), kind.prefix(), kind.hint(), kind.options()))
                .toList();
        List<ObjectSummary> listed;
        try {
            listed = browser.objects();
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.INVALID || unlisted.isEmpty()) {
                throw e;
            }
            // A database that is yet to be made has no list, and a new table can still be named.
            return new ObjectPage(List.of(), 0, unlisted, Optional.ofNullable(e.getMessage()));
        }
        return Search.of(call)
                .page(
                        listed.stream()
                                .filter(object -> end.isEmpty() || end.get().takes(object.uses()))
                                .toList(),
                        object -> List.of(object.name(), object.label(), object.category()),
                        (objects, total) -> new ObjectPage(
                                objects.map(object -> new ObjectEntry(object.name(), object.category(), object.label()))
                                        .toList(),
                                total,
                                unlisted,
                                Optional.empty()));
    }

    private static ObjectView object(Connection connection, HttpCall call) {
        return ObjectView.of(
                connection,
                end(call).orElse(FlowEnd.SOURCE).describe(connection.browser(), call.required("object")),
                isSet(call, "changes"));
    }

    private static boolean isSet(HttpCall call, String flag) {
        return call.parameter(flag).filter("true"::equals).isPresent();
    }

    private static Optional<FlowEnd> end(HttpCall call) {
        return call.parameter("for").map(word -> choice("for", word, FlowEnd.values()));
    }

    private FieldPage fields(Connection connection, HttpCall call) {
        FieldLevel top = FieldLevel.top(
                joined(
                        connection.browser(),
                        call.required("object"),
                        call.parameter("join").orElse("").lines().toList()),
                choice("for", call.parameter("for").orElse("select"), FieldLevel.Purpose.values()));
        FieldLevel level =
                call.parameter("path").map(FieldPath::parse).map(top::at).orElse(top);
        Search search = Search.of(call);
        FieldWalk walk = isSet(call, "deep") && !search.text().isEmpty()
                ? FieldWalk.from(
                        level,
                        member -> search.touches(member.name(), member.field().label()),
                        api.clock())
                : new FieldWalk(level.members(), false);
        return search.page(
                walk.found(),
                member -> List.of(
                        member.name(),
                        member.field().label(),
                        String.join(
                                "/",
                                member.level().path().stream()
                                        .skip(level.path().size())
                                        .toList())),
                (members, total) ->
                        new FieldPage(members.map(FieldLevel.Member::view).toList(), total, walk.partial()));
    }

    /** Each join that can be read adds a field, ahead of the object's own. The flow's check names the others. */
    private static ObjectType joined(Browser browser, String object, List<String> joins) {
        ObjectType type = browser.describe(object);
        Stream<Field> children = joins.stream()
                .flatMap(text -> new ValidationErrors()
                                .attempt(() -> ClauseParser.join(text))
                                .flatMap(join -> new ValidationErrors()
                                        .attempt(() -> Field.of(
                                                join.name(),
                                                browser.describe(join.child()).record(),
                                                Field.Trait.REPEATED,
                                                Field.Trait.SELECTABLE,
                                                Field.Trait.NAVIGATION)))
                                .stream());
        return joins.isEmpty()
                ? type
                : type.toBuilder()
                        .record(Structure.of(
                                type.record().name(),
                                Stream.concat(children, type.record().fields().stream())
                                        .toList()))
                        .build();
    }

    private static OptionPage pickList(Connection connection, HttpCall call) {
        PickLists lists = pickLists(connection);
        return Search.of(call)
                .page(
                        lists.options(call.required("list")),
                        option -> List.of(
                                option.label(lists.locale()).orElse(""),
                                option.code().orElse(""),
                                option.optionId()),
                        (options, total) -> new OptionPage(
                                options.map(option -> new OptionView(
                                                option.optionId(),
                                                option.active(),
                                                option.code(),
                                                option.label(lists.locale())))
                                        .toList(),
                                total));
    }

    private Converted convert(HttpCall call) {
        JsonFields body = call.body("connection", "object", "join", "where", "select", "from", "to");
        return api.connections().with(body.required("connection"), connection -> {
            PickListConversion conversion = new PickListConversion(
                    joined(connection.browser(), body.required("object"), body.texts("join")),
                    pickLists(connection),
                    form(body, "from"),
                    form(body, "to"));
            return new Converted(
                    conversion.filter(body.text("where").orElse("")),
                    body.texts("select").stream().map(conversion::selection).toList());
        });
    }

    private static Optional<PickListForm> form(JsonFields body, String key) {
        return body.text(key).filter(word -> !word.equals("raw")).map(word -> choice(key, word, PickListForm.values()));
    }

    private static PickLists pickLists(Connection connection) {
        return connection
                .pickLists()
                .orElseThrow(() -> ConnectorException.invalid("This connection has no pick lists."));
    }

    private static <E extends Enum<E>> E choice(String key, String word, E[] choices) {
        return Stream.of(choices)
                .filter(each -> ApiJson.label(each).equals(word))
                .findFirst()
                .orElseThrow(() -> ConnectorException.invalid("'%s' is one of: %s."
                        .formatted(key, Stream.of(choices).map(ApiJson::label).collect(Collectors.joining(", ")))));
    }
}
