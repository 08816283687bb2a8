name: payroll-segments
description: Uploads the pay period's job changes with the action codes of CompoundEmployee.
timeZone: America/New_York
schedule: "0 2 * * *"
source:
  connection: demo:successfactors
  object: CompoundEmployee
  select: [person, employment_information, job_information]
  changes: {period: monthly}
onError: fail                 # all or nothing
rows: person/employment_information/job_information
withoutRows: skip
filter: row.action != 'NO_CHANGE'
map:
  employee: person.person_id_external
  action: coalesce(row.action, 'REPLACE')     # an employee who is sent whole has no action codes
  from: row.start_date
  department: row.department
onDelete:
  map:
    employee: required(change.employeeId)
    action: "'DELETE'"
target: {sftp: demo:sftp, path: "in/pay_{period}_{run}.csv"}
