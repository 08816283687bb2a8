title: Primary email
needs: an HR connection with PerPerson and PerEmail, as SuccessFactors has
flow:
  name: primary-email
  description: Shortly before a new hire starts, the business email becomes the primary one.
  timeZone: UTC
  schedule: "30 6 * * *"
  params:
    leadDays: 5
    business: B
    placeholder: '(?i)^(no[._-]?(e?mail|reply)|none|tb[acd]|dummy|placeholder|pending|unknown|temp|test|x{3,})([._+-]?[0-9]+)?@|@(dummy|placeholder|noe?mail|none|tbd)[.]|[.]invalid$'
  source:
    connection: "?"
    object: PerPerson
    select: [personIdExternal, employmentNav/startDate, emailNav/emailType, emailNav/emailAddress, emailNav/isPrimary]
    where: employmentNav/startDate >= :firstRunDate and employmentNav/startDate <= today + :leadDays days
    picklists: code
  once: true
  doneWhen: emailNav.exists(e, e.emailType == params.business && e.isPrimary)
  waitUntil: emailNav.exists(e, e.emailType == params.business && e.emailAddress.contains('@') && !e.emailAddress.matches(params.placeholder))
  rows: emailNav.filter(e, e.isPrimary || e.emailType == params.business)
  filter: employmentNav.exists(e, e.startDate >= params.firstRunDate && e.startDate <= today + days(params.leadDays))
  map:
    personIdExternal: personIdExternal
    emailType: row.emailType
    emailAddress: row.emailAddress
    isPrimary: row.emailType == params.business
  target: {connection: "?", object: PerEmail, action: upsert}
