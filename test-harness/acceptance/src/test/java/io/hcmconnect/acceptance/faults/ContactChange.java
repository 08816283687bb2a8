package io.hcmconnect.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.Json;

/** Changes a work email in Workday. That must happen at most once, and surely if a reply is shown. */
final class ContactChange implements Operation.Task {
    private static final Json INPUT = Json.of("""
            {"Business_Process_Parameters": {"Auto_Complete": true, "Run_Now": true},
             "Change_Work_Contact_Information_Data": {
               "Person_Reference": {"Employee_ID": "000001"},
               "Event_Effective_Date": "2026-03-10",
               "Person_Contact_Information_Data": {"Person_Email_Information_Data": {
                 "Replace_All": true,
                 "Email_Information_Data": {
                   "Email_Data": {"Email_Address": "ada@acme.example"},
                   "Usage_Data": {"Public": true,
                     "Type_Data": {"Primary": true, "Type_Reference": {"Communication_Usage_Type_ID": "WORK"}}}}}}}}""");

    private final Stage stage;
    private final long revision;

    ContactChange(Stage stage) {
        this.stage = stage;
        revision = stage.tenant.company().revision();
    }

    @Override
    public void run(Connection connection, Transcript transcript) {
        transcript.addAll(connection.executions().orElseThrow().execute("Change_Work_Contact_Information", INPUT));
    }

    @Override
    public void audit(Transcript transcript) {
        assertThat(stage.tenant.company().revision() - revision)
                .as("edits made")
                .isBetween((long) transcript.data.size(), 1L);
    }
}
