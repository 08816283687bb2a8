name: workday-joiners
description: Tells IT of each joiner seven days ahead, and again if the start moves, is called off or has come.
timeZone: America/Los_Angeles
schedule: "0 5 * * *"
params: {daysAhead: 7}
source:
  connection: demo:workday
  object: Employee
  select: [employeeId, firstName, lastName, jobTitle, managerId]
  options: {lookAheadDays: "{daysAhead}"}
  changes: {since: now, events: [hire, rehire]}
map:
  kind: change.kind           # announcement before the start, upsert from then on
  event: change.event         # hire, rehire, postponed or rescinded
  id: change.employeeId
  starts: change.effectiveDate
  firstName: firstName
  lastName: lastName
  title: jobTitle
  manager: managerId
onAnnouncement: send
onDelete: ignore
target: {rest: demo:rest, path: joiners}
