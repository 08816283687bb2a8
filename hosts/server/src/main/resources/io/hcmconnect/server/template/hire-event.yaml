title: Request for each hire
needs: an HR connection and a REST service
flow:
  name: hire-event
  description: Asks a service for an account once for each hire, at once if the tenant sends events.
  timeZone: UTC
  schedule: "0 * * * *"
  on:
    events: [com.successfactors.Employment.AssignmentInformation.Hire]
    employeeId: userId
  source:
    connection: "?"
    object: Employee
    select: [employeeId, firstName, lastName, hireDate]
    where: status != 'terminated' and hireDate >= :firstRunDate - 30 days
  once: true
  map:
    id: employeeId
    name: firstName + ' ' + lastName
    starts: hireDate
    readyBy: hireDate - days(2)
  target: {rest: "?", method: PUT, path: "accounts/{employeeId}"}
