title: Vendor file
needs: an HR connection, and the vendor's public PGP key in the folder keys/
flow:
  name: benefits-file
  description: Sends a benefits vendor an encrypted, fixed-width file with a header and a trailer.
  timeZone: UTC
  source:
    connection: "?"
    object: Employee
    select: [employeeId, firstName, lastName, birthDate, hireDate]
    where: active = true and workerType = 'employee'
  map:
    type: "'E'"
    id: employeeId
    name: lastName + ', ' + firstName
    born: birthDate.format('yyyyMMdd')
    hired: hireDate.format('yyyyMMdd')
  target:
    sftp: "?"
    path: "BEN_{today.format('yyyyMMdd')}_{sequence}.txt.pgp"
    pgp: {encryptTo: "?"}
    format: fixed
    lineEnding: crlf
    header:
      type: "'H'"
      created: today.format('yyyyMMdd')
      number: sequence
    trailer:
      type: "'T'"
      count: count
    widths:
      type: 1
      id: 20
      name: {width: 40, cut: true}
      born: 8
      hired: 8
      created: 8
      number: {width: 6, pad: "0"}
      count: {width: 6, pad: "0"}
