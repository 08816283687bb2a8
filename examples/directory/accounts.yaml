name: accounts
description: Keeps an Active Directory account for each employee, from a week before the first day to the end of the last.
timeZone: UTC
schedule: "0 * * * *"
params: {daysAhead: 7}
source:
  connection: demo:workday      # or SuccessFactors; nothing else changes
  object: Employee
  where: active = true or (status = 'preHire' and hireDate <= today + :daysAhead days)
  changes: true
  options: {managersFirst: true}
map:
  employeeID: employeeId
  active: true
  # The first that is free and that Windows allows.
  sAMAccountName:
    - (firstName + '.' + lastName).foldAccents().lower().replaceRegex('[^a-z.-]', '')
    - (firstName.left(1) + lastName).foldAccents().lower().replaceRegex('[^a-z-]', '').left(20)
    - "'u' + employeeId"
  cn:
    - firstName + ' ' + lastName
    - (firstName + ' ' + lastName).left(45) + ' (' + employeeId + ')'
  # Whoever is already here keeps their address, and the account that has it. A joiner gets a new one.
  mail: "status == 'preHire' ? '' : coalesce(workEmail, '')"
  # Marks the addresses that go back to HR.
  info: "status == 'preHire' ? 'joiner' : ''"
  employeeType: workerType
  givenName: firstName
  sn: lastName
  title: jobTitle
  department: department
  managerId: managerId
target:
  connection: directory.yaml
  object: user
  action: upsert
  options: {addressDomain: example.com, adoptBy: mail, createOnly: "sAMAccountName, mail, info"}
# Whoever leaves the source's filter is disabled: a leaver, and a joiner whose hire is rescinded.
onDelete: {target: {action: delete}, map: {employeeID: change.key}}
