name: payroll-delta
description: Uploads each night's changes of the pay period for the payroll provider.
timeZone: America/New_York
schedule: "0 2 * * *"
source:
  connection: demo:successfactors
  object: Employee
  select: [employeeId, departmentId, basePay, currency, status, terminationDate]
  where: workerType = 'employee'
  changes: {period: monthly}
onError: fail                 # all or nothing
map:
  employee: employeeId
  event: coalesce(change.event, 'full')       # somebody who is sent whole has no event
  from: change.effectiveDate
  department: departmentId
  pay: basePay
  formerPay: change.previous.basePay
  currency: currency
  status: status
  lastDay: terminationDate
  undoes: change.undoes.event                 # what a correction or rescind takes back
onDelete:
  map:
    employee: change.key
    event: coalesce(change.event, 'deleted')
    from: change.effectiveDate
target: {sftp: demo:sftp, path: "in/pay_{period}_{run}.csv"}
