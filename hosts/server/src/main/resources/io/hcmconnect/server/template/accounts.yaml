title: Accounts
needs: an HR connection, and an LDAP directory or a SCIM service
flow:
  name: accounts
  description: Keeps an account for each employee, from a week before the first day to the end of the last.
  timeZone: UTC
  schedule: "0 * * * *"
  params: {daysAhead: 7}
  source:
    connection: "?"
    object: Employee
    select: [employeeId, status, workerType, firstName, lastName, workEmail, jobTitle, department, managerId]
    where: active = true or (status = 'preHire' and hireDate <= today + :daysAhead days)
    changes: true
    options: {managersFirst: true}
variants:
  # Active Directory
  - map:
      employeeID: employeeId
      active: true
      sAMAccountName:
        - (firstName + '.' + lastName).foldAccents().lower().replaceRegex('[^a-z.-]', '')
        - (firstName.left(1) + lastName).foldAccents().lower().replaceRegex('[^a-z-]', '').left(20)
        - "'u' + employeeId"
      cn:
        - firstName + ' ' + lastName
        - (firstName + ' ' + lastName).left(45) + ' (' + employeeId + ')'
      mail: "status == 'preHire' ? '' : coalesce(workEmail, '')"
      info: "status == 'preHire' ? 'joiner' : ''"
      employeeType: workerType
      givenName: firstName
      sn: lastName
      title: jobTitle
      department: department
      managerId: managerId
    target:
      connection: "?"
      object: user
      action: upsert
      options: {adoptBy: mail, createOnly: "sAMAccountName, mail, info"}
    onDelete: {target: {action: delete}, map: {employeeID: change.key}}
  # OpenLDAP
  - map:
      employeeNumber: employeeId
      active: true
      uid:
        - (firstName + '.' + lastName).foldAccents().lower().replaceRegex('[^a-z.-]', '')
        - "'u' + employeeId"
      cn: firstName + ' ' + lastName
      mail: "status == 'preHire' ? '' : coalesce(workEmail, '')"
      description: "status == 'preHire' ? 'joiner' : ''"
      employeeType: workerType
      givenName: firstName
      sn: lastName
      title: jobTitle
      departmentNumber: department
      managerId: managerId
    target:
      connection: "?"
      object: inetOrgPerson
      action: upsert
      options: {adoptBy: mail, createOnly: "uid, mail, description"}
    onDelete: {target: {action: delete}, map: {employeeNumber: change.key}}
  # SCIM
  - map:
      externalId: employeeId
      active: true
      userName:
        - coalesce(workEmail, 'u' + employeeId)
        - "'u' + employeeId"
      workEmail: workEmail
      givenName: firstName
      familyName: lastName
      title: jobTitle
      department: department
      manager: managerId
    target:
      connection: "?"
      object: User
      action: upsert
      options: {createOnly: userName}
    onDelete: {target: {action: delete}, map: {externalId: change.key}}
