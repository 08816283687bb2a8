title: Joiners ahead
needs: an HR connection and a REST service
flow:
  name: joiners
  description: Tells IT of each joiner seven days ahead, and again if the start moves, is called off or has come.
  timeZone: UTC
  schedule: "0 5 * * *"
  source:
    connection: "?"
    object: Employee
    select: [employeeId, firstName, lastName, jobTitle, managerId]
    options: {lookAheadDays: 7}
    changes: {since: now, events: [hire, rehire, postponed, rescinded]}
  map:
    kind: change.kind
    event: change.event
    id: change.employeeId
    starts: change.effectiveDate
    firstName: firstName
    lastName: lastName
    title: jobTitle
    manager: managerId
  target: {rest: "?", path: joiners}
  onDelete: ignore
  onAnnouncement: send
