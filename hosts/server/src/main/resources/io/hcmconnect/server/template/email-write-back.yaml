title: Addresses from a file
needs: an HR connection that takes email addresses
flow:
  name: email-write-back
  description: Writes the work addresses in a CSV file of employeeId and address into HR.
  source: {sftp: "?", path: new-addresses.csv, columns: [employeeId, address], key: employeeId}
  skipUnchanged: true
variants:
  - map:
      Business_Process_Parameters: {Auto_Complete: true, Run_Now: true}
      Change_Work_Contact_Information_Data:
        Person_Reference: {Employee_ID: employeeId}
        Event_Effective_Date: today
        Person_Contact_Information_Data:
          Person_Email_Information_Data:
            Email_Information_Data:
              - Email_Data: {Email_Address: required(address)}
                Usage_Data:
                  Public: true
                  Type_Data:
                    - {Primary: true, Type_Reference: {Communication_Usage_Type_ID: "'WORK'"}}
    target: {connection: "?", operation: Change_Work_Contact_Information}
  - map:
      personIdExternal: employeeId
      emailType: "'B'"
      emailAddress: required(address)
      isPrimary: true
    target: {connection: "?", object: PerEmail, action: upsert}
