package io.hcmconnect.successfactors.sfapi.session;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.wire.soap.SoapFault;
import jakarta.xml.bind.annotation.XmlElement;

/** An error of SFAPI, which comes in a fault's detail or inside an ordinary reply. */
public final class ServiceError {
    public static final String INTERNAL_ERROR = "INTERNAL_ERROR";
    public static final String INVALID_SESSION = "INVALID_SESSION";
    public static final String THROTTLE_VIOLATION = "THROTTLE_VIOLATION";

    @XmlElement
    String errorCode = "";

    @XmlElement
    String errorMessage = "";

    /** A mistake of the client's also arrives as the server's fault, so only the detail's code tells. */
    static ServiceError of(SoapFault fault) {
        ServiceError error = new ServiceError();
        error.errorCode = fault.detail().text("errorCode").orElse(fault.code());
        error.errorMessage = fault.detail().text("errorMessage").orElse(fault.reason());
        return error;
    }

    public static boolean is(String code, ConnectorException failure) {
        return failure.vendorCode().filter(code::equals).isPresent();
    }

    public ConnectorException failure() {
        return failure(
                switch (errorCode) {
                    case INVALID_SESSION, "FAILED_AUTHENTICATION" -> Kind.AUTHENTICATION;
                    case THROTTLE_VIOLATION -> Kind.THROTTLED;
                    case INTERNAL_ERROR -> Kind.UNAVAILABLE;
                    default -> Kind.REFUSED;
                });
    }

    ConnectorException failure(Kind kind) {
        String message = "SFAPI answered " + errorCode + ": " + errorMessage;
        return new ConnectorException(kind, message, errorCode, kind == Kind.THROTTLED, null);
    }
}
