name: hire-event
description: Asks for an account as soon as a hire is saved. The nightly run finds any whose event was lost.
timeZone: Europe/Berlin
schedule: "0 3 * * *"
on:
  events: [com.successfactors.Employment.AssignmentInformation.Hire]
  employeeId: userId          # the event's key that names the employee
source:
  connection: demo:successfactors
  object: EmpEmployment
  select: [userId, personIdExternal, startDate]
  where: startDate >= :firstRunDate - 30 days
once: true
map:
  user: userId
  person: personIdExternal
  starts: startDate
  readyBy: startDate - days(2)
target: {rest: demo:rest, method: PUT, path: "accounts/{userId}"}
