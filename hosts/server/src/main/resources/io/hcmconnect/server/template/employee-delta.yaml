title: Changes to a service
needs: an HR connection and a REST service
flow:
  name: employee-delta
  description: Keeps a REST service in step with the employees, and sends only what has changed.
  timeZone: UTC
  schedule: "*/15 * * * *"
  source:
    connection: "?"
    object: Employee
    select: [employeeId, firstName, lastName, workEmail, department, active]
    changes: true
  map:
    id: employeeId
    firstName: firstName
    lastName: lastName
    email: workEmail
    department: department
    active: active
  target: {rest: "?", method: PUT, path: "employees/{change.key}"}
  onDelete: {target: {method: DELETE}}
