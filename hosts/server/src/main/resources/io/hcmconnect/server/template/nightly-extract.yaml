title: Nightly extract
needs: an HR connection
flow:
  name: nightly-extract
  description: Writes a CSV file of all active employees each night.
  timeZone: UTC
  schedule: "0 1 * * *"
  source:
    connection: "?"
    object: Employee
    select: [employeeId, firstName, lastName, workEmail, jobTitle, department, managerId, hireDate]
    where: active = true
  target: {sftp: "?", path: "staff_{today}_{run}.csv"}
