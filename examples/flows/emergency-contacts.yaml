name: emergency-contacts
description: Keeps a REST service in step with data that Employee lacks, from one of the vendor's own objects.
timeZone: UTC
schedule: "*/15 * * * *"
source:
  connection: demo:successfactors
  object: PerPerson
  select:
    - personIdExternal
    - personalInfoNav/firstName
    - personalInfoNav/lastName
    - emailNav/emailAddress
    - emailNav/isPrimary
    - emergencyContactNav/name
    - emergencyContactNav/phone
  changes: true
map:
  id: personIdExternal
  # A future hire has no personal information until the first day, and is sent again then.
  firstName: personalInfoNav.first().firstName
  lastName: personalInfoNav.first().lastName
  email: emailNav.filter(e, e.isPrimary).first().emailAddress
  # Write required(emergencyContactNav.first().name) to park whoever has no contact.
  emergencyContact: emergencyContactNav.first().name
  emergencyPhone: emergencyContactNav.first().phone
target: {rest: demo:rest, method: PUT, path: "employees/{change.key}"}
onDelete:
  target: {method: DELETE}
