name: hire-event
description: Asks for an account as soon as a hire is saved. The nightly run finds any whose event was lost.
timeZone: Europe/Berlin
schedule: "0 3 * * *"
on:
  events: [com.successfactors.Employment.AssignmentInformation.Hire]
  employeeId: userId          # the event's key that names the employee
source:
  connection: demo:successfactors
  object: Employee
  select: [employeeId, userName, hireDate]
  where: status != 'terminated' and hireDate >= :firstRunDate - 30 days
once: true
map:
  id: employeeId
  user: userName
  starts: hireDate
  readyBy: hireDate - days(2)
target: {rest: demo:rest, method: PUT, path: "accounts/{employeeId}"}
