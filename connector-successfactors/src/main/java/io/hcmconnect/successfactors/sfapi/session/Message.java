package io.hcmconnect.successfactors.sfapi.session;

import io.hcmconnect.engine.settings.Secret;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.XmlTransient;
import jakarta.xml.bind.annotation.XmlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The requests of SFAPI, as JAXB writes them. */
@XmlTransient
public abstract class Message {
    private Message() {}

    public static Message list() {
        return new ListObjects();
    }

    public static Message describeEx(String type) {
        DescribeEx message = new DescribeEx();
        message.type = type;
        return message;
    }

    public static Message query(String statement, List<Param> params) {
        return new Select().of(statement, params);
    }

    public static Message queryMore(String querySessionId) {
        QueryMore message = new QueryMore();
        message.querySessionId = querySessionId;
        return message;
    }

    public static Message submitQueryJob(String statement, List<Param> params) {
        return new SubmitQueryJob().of(statement, params);
    }

    public static Message getJobStatus(String taskId) {
        return new GetJobStatus().of(taskId);
    }

    public static Message getJobResultEmbedded(String taskId) {
        return new GetJobResultEmbedded().of(taskId);
    }

    public static Message cancelJob(String taskId) {
        return new CancelJob().of(taskId);
    }

    static Message login(String companyId, String username, Secret password) {
        Credential credential = new Credential();
        credential.companyId = companyId;
        credential.username = username;
        credential.password = password.reveal();
        LogIn message = new LogIn();
        message.credential = credential;
        return message;
    }

    static Message logout() {
        return new LogOut();
    }

    /** The name of the element that answers it. */
    public String replyName() {
        return getClass().getAnnotation(XmlRootElement.class).name() + "Response";
    }

    /** A parameter of a query or a job. */
    @XmlType(propOrder = {"name", "value"})
    public static final class Param {
        @XmlElement
        String name = "";

        @XmlElement
        String value = "";

        private Param() {}

        public static Param of(String name, Object value) {
            Param param = new Param();
            param.name = name;
            param.value = value.toString();
            return param;
        }
    }

    @XmlType(propOrder = {"companyId", "username", "password"})
    static final class Credential {
        @XmlElement
        String companyId = "";

        @XmlElement
        String username = "";

        @XmlElement
        String password = "";
    }

    @XmlRootElement(name = "login")
    static final class LogIn extends Message {
        @XmlElement
        @Nullable
        Credential credential;
    }

    @XmlRootElement(name = "logout")
    static final class LogOut extends Message {}

    @XmlRootElement(name = "listSFObjects")
    static final class ListObjects extends Message {}

    @XmlRootElement(name = "describeSFObjectsEx")
    static final class DescribeEx extends Message {
        @XmlElement
        String type = "";
    }

    @XmlType(propOrder = {"queryString", "param"})
    abstract static class WithStatement extends Message {
        @XmlElement
        String queryString = "";

        @XmlElement
        final List<Param> param = new ArrayList<>();

        Message of(String statement, List<Param> params) {
            queryString = statement;
            param.addAll(params);
            return this;
        }
    }

    @XmlRootElement(name = "query")
    static final class Select extends WithStatement {}

    @XmlRootElement(name = "submitQueryJob")
    static final class SubmitQueryJob extends WithStatement {}

    @XmlRootElement(name = "queryMore")
    static final class QueryMore extends Message {
        @XmlElement
        String querySessionId = "";
    }

    abstract static class AboutJob extends Message {
        @XmlElement
        String taskId = "";

        Message of(String id) {
            taskId = id;
            return this;
        }
    }

    @XmlRootElement(name = "getJobStatus")
    static final class GetJobStatus extends AboutJob {}

    @XmlRootElement(name = "getJobResultEmbedded")
    static final class GetJobResultEmbedded extends AboutJob {}

    @XmlRootElement(name = "cancelJob")
    static final class CancelJob extends AboutJob {}
}
