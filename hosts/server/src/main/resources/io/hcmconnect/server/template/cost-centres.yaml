title: Cost centres from a file
needs: an HR connection with FOCostCenter, as SuccessFactors has
flow:
  name: cost-centres
  description: Loads Finance's cost centres from a CSV file into HR.
  timeZone: UTC
  schedule: "0 4 * * 1-5"
  source:
    sftp: "?"
    path: cost-centres.csv
    columns: {code: text, name: text, Valid from: date, active: boolean}
    key: [code, Valid from]
  skipUnchanged: true
  map:
    externalCode: code
    startDate: Valid from
    name: required(name)
    status: "active ? 'A' : 'I'"
  target: {connection: "?", object: FOCostCenter, action: upsert}
