title: Addresses from a directory
needs: an LDAP directory, and an HR connection that takes email addresses
flow:
  name: address-to-hr
  description: Writes the address of each joiner's new account back into HR.
  timeZone: UTC
  schedule: "15 * * * *"
  once: true
variants:
  - source:
      connection: "?"
      object: user
      select: [employeeID, mail]
      where: info = 'joiner' and active = true and mail is not null and employeeType = 'employee'
    map:
      Business_Process_Parameters: {Auto_Complete: true, Run_Now: true}
      Change_Work_Contact_Information_Data:
        Person_Reference: {Employee_ID: employeeID}
        Event_Effective_Date: today
        Person_Contact_Information_Data:
          Person_Email_Information_Data:
            Email_Information_Data:
              - Email_Data: {Email_Address: required(mail)}
                Usage_Data:
                  Public: true
                  Type_Data:
                    - {Primary: true, Type_Reference: {Communication_Usage_Type_ID: "'WORK'"}}
    target: {connection: "?", operation: Change_Work_Contact_Information}
  - source:
      connection: "?"
      object: user
      select: [employeeID, mail]
      where: info = 'joiner' and active = true and mail is not null
    map:
      personIdExternal: employeeID
      emailType: "'B'"
      emailAddress: required(mail)
      isPrimary: false
    target: {connection: "?", object: PerEmail, action: upsert}
  - source:
      connection: "?"
      object: inetOrgPerson
      select: [employeeNumber, mail]
      where: description = 'joiner' and active = true and mail is not null and employeeType = 'employee'
    map:
      Business_Process_Parameters: {Auto_Complete: true, Run_Now: true}
      Change_Work_Contact_Information_Data:
        Person_Reference: {Employee_ID: employeeNumber}
        Event_Effective_Date: today
        Person_Contact_Information_Data:
          Person_Email_Information_Data:
            Email_Information_Data:
              - Email_Data: {Email_Address: required(mail)}
                Usage_Data:
                  Public: true
                  Type_Data:
                    - {Primary: true, Type_Reference: {Communication_Usage_Type_ID: "'WORK'"}}
    target: {connection: "?", operation: Change_Work_Contact_Information}
  - source:
      connection: "?"
      object: inetOrgPerson
      select: [employeeNumber, mail]
      where: description = 'joiner' and active = true and mail is not null
    map:
      personIdExternal: employeeNumber
      emailType: "'B'"
      emailAddress: required(mail)
      isPrimary: false
    target: {connection: "?", object: PerEmail, action: upsert}
