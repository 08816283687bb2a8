title: Staff table
needs: an HR connection and a database
flow:
  name: staff-table
  description: Keeps a database table in step with the employees. The first run creates it.
  timeZone: UTC
  schedule: "*/15 * * * *"
  source:
    connection: "?"
    object: Employee
    select: [employeeId, firstName, lastName, workEmail, status, jobTitle, department, managerId, hireDate]
    changes: true
  target: {connection: "?", object: staff, action: upsert, options: {create: true, key: employeeId}}
  onDelete: {target: {action: delete}, map: {employeeId: change.key}}
