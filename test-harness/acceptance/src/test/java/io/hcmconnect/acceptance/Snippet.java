package io.hcmconnect.acceptance;

import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.workday.WorkdayClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the docs' Java snippets take for granted. Each snippet becomes the body of {@link #run}. */
public abstract class Snippet {
    public record Contact(String employeeId, String workEmail) {}

    /** Stands for the reader's own code, and keeps what it is given. */
    public static final class Recorder {
        final List<Object> received = new ArrayList<>();

        public void update(Object record) {
            received.add(record);
        }

        public void apply(Change change) {
            received.add(change);
        }

        public void warn(String pattern, Object... values) {
            throw new AssertionError(pattern + List.of(values));
        }
    }

    protected final Recorder directory = new Recorder();
    protected final Recorder log = directory;
    protected final List<String> ids = List.of("000001", "000002");
    protected final String where = "Employee_ID in :ids";
    protected final List<Map<String, Object>> emails = List.of(Map.of(
            "personIdExternal", "000001", "emailType", "B", "emailAddress", "a@acme.example", "isPrimary", true));
    protected final Json request = Json.of("""
            {"Business_Process_Parameters": {"Auto_Complete": true, "Run_Now": true},
             "Change_Work_Contact_Information_Data": {
              "Person_Reference": {"Employee_ID": "000001"},
              "Event_Effective_Date": "2026-03-01",
              "Person_Contact_Information_Data": {"Person_Email_Information_Data": {"Email_Information_Data": {
                "Email_Data": {"Email_Address": "ada@acme.example"},
                "Usage_Data": {"Public": true,
                  "Type_Data": {"Primary": true, "Type_Reference": {"Communication_Usage_Type_ID": "WORK"}}}}}}}}""");
    protected String stored;
    protected Path folder;
    protected Path file;
    protected WorkdayClient workday;
    protected SuccessFactorsClient sf;
    protected Feed feed;

    protected abstract void run() throws Exception;
}
