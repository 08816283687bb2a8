name: staff-table
description: Keeps a table in step with the employees. The first run creates it.
timeZone: UTC
schedule: "*/15 * * * *"
source: {connection: demo:workday, object: Employee, changes: true}
target: {connection: database.yaml, object: staff, action: upsert, options: {create: true, key: employeeId}}
onDelete: {target: {action: delete}, map: {employeeId: change.key}}
