package io.hcmconnect.tenants.successfactors.odata.schema;

/** An error as the service reports it: an HTTP status, a code and a message. */
public final class ODataFault extends RuntimeException {
    private final int status;
    private final String code;
    private final String text;

    public ODataFault(int status, String code, String text) {
        super(text, null, false, false);
        this.status = status;
        this.code = code;
        this.text = text;
    }

    public static ODataFault badRequest(String text) {
        return new ODataFault(400, "COE_GENERAL_BAD_REQUEST", "[COE0018]" + text);
    }

    public static ODataFault serverFailure(String text) {
        return new ODataFault(500, "COE_GENERAL_SERVER_FAILURE", "[COE0019]" + text);
    }

    public static ODataFault notFound(String text) {
        return new ODataFault(404, "NotFoundException", text);
    }

    public static ODataFault notAllowed(String text) {
        return new ODataFault(405, "COE_UNSUPPORTED_FEATURE", "[COE0025]Unsupported feature: " + text);
    }

    /** The property exists, but is not viewable, sortable or filterable. */
    public static ODataFault badProperty(EntityType entity, String property, String lacks) {
        return new ODataFault(
                400,
                "COE_BAD_PROPERTY_EXPRESSION",
                "[COE0003]Bad property expression: " + entity.name() + "/" + property + " is not " + lacks);
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    public String text() {
        return text;
    }
}
