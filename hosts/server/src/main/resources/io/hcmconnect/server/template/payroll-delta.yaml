title: Payroll changes
needs: an HR connection
flow:
  name: payroll-delta
  description: Writes each night's changes of the pay period to a file for the payroll provider.
  timeZone: UTC
  schedule: "0 2 * * *"
  source:
    connection: "?"
    object: Employee
    select: [employeeId, lastName, status, terminationDate, departmentId, payGroup, basePay, currency]
    where: workerType = 'employee'
    changes: {period: monthly}
  onError: fail
  map:
    employee: employeeId
    event: coalesce(change.event, 'full')
    from: change.effectiveDate
    lastName: lastName
    status: status
    department: departmentId
    payGroup: payGroup
    basePay: basePay
    currency: currency
    lastDay: terminationDate
    undoes: change.undoes.event
  target: {sftp: "?", path: "pay_{period}_{run}.csv"}
  onDelete:
    map:
      employee: change.key
      event: coalesce(change.event, 'deleted')
      from: change.effectiveDate
