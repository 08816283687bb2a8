# Copies some workers' job titles from Workday to SuccessFactors, and shows what SuccessFactors then has.
- route:
    id: job-titles
    from:
      uri: timer:once
      parameters:
        repeatCount: 1
        delay: 0
      steps:
        # Both filters read :ids from this header.
        - setHeader:
            name: ids
            expression:
              constant:
                expression: "{{ids}}"
        - to:
            uri: hcm:query:Get_Workers
            parameters:
              connection: "{{tenants}}/workday.yaml"
              select: employeeId as userId, jobTitle as title
              where: Employee_ID in :ids
        - to:
            uri: hcm:write:User
            parameters:
              connection: "{{tenants}}/successfactors.yaml"
              action: upsert
        - log:
            message: "Wrote ${header.CamelHcmApplied} titles."
        - to:
            uri: hcm:query:User
            parameters:
              connection: "{{tenants}}/successfactors.yaml"
              select: userId, title
              where: userId in :ids
        - split:
            expression:
              simple:
                expression: "${body}"
            streaming: true
            steps:
              - log:
                  message: "${body}"
