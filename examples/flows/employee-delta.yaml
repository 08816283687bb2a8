name: employee-delta
description: Keeps a REST service in step with the employees, by timer and on request.
timeZone: UTC
schedule: "*/15 * * * *"
source:
  connection: demo:successfactors
  object: Employee
  select: [employeeId, firstName, lastName, workEmail, jobTitle, managerId, active]
  changes: true
map:
  id: employeeId
  firstName: firstName
  lastName: lastName
  email: workEmail            # write required(workEmail) to park whoever has none
  title: jobTitle
  manager: managerId
  active: active
target: {rest: demo:rest, method: PUT, path: "employees/{change.key}"}
onDelete:
  target: {method: DELETE}
