name: cost-centres
description: Loads Finance's cost centres from a CSV file on SFTP.
timeZone: Europe/Berlin
schedule: "0 4 * * 1-5"
source:
  sftp: demo:sftp
  path: out/cost-centres.csv
  columns: {code: text, name: text, Valid from: date, active: boolean}
  key: [code, Valid from]
skipUnchanged: true
map:
  externalCode: code
  startDate: Valid from
  name: required(name)
  status: "active ? 'A' : 'I'"
target: {connection: demo:successfactors, object: FOCostCenter, action: upsert}
