name: email-write-back
description: Writes the addresses that IT has made into Workday.
source:
  file: in/new-addresses.csv
  columns: [employeeId, address]
  key: employeeId
skipUnchanged: true
map:
  # Without these, Workday accepts the call and the change waits for an approval.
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
target: {connection: demo:workday, operation: Change_Work_Contact_Information}
