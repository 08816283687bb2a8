openapi: 3.0.3
info:
  title: HCM Connectors
  version: "1"
  description: |
    Watch, run and build flows, and query connections.

    Applications send HTTP Basic credentials with each call. Browsers sign in at `/api/session`, get a cookie, and send
    the header `X-Requested-With` (any value) with every call. Bodies are `application/json`. A property that has no
    value is left out. Times are ISO 8601 instants. `x-role` is the least role that an operation needs: `sender`, then
    `operator`, then `builder`.
security: [{basic: []}, {cookie: []}]
paths:
  /health:
    get:
      summary: Whether the server is up
      security: []
      responses:
        "200": {description: It is, content: {application/json: {schema: {type: object, properties: {status: {type: string}}}}}}
  /metrics:
    get:
      summary: Metrics for Prometheus, without personal data
      x-role: operator
      responses:
        "200": {description: Prometheus' text format, content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/openapi.json:
    get:
      summary: This document
      x-role: operator
      responses:
        "200": {description: The document, content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/session:
    post:
      summary: Sign in, and get a cookie
      description: A wrong password gives 401, and too many give 429.
      security: []
      requestBody:
        content: {application/json: {schema: {type: object, required: [name, password], properties: {name: {type: string}, password: {type: string}}}}}
      responses:
        "200": {description: Signed in, content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}}
        default: {$ref: "#/components/responses/Failure"}
    get:
      summary: Who is signed in
      x-role: operator
      responses:
        "200": {description: The user, content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      summary: Sign out
      x-role: sender
      responses:
        "204": {description: Signed out}
        default: {$ref: "#/components/responses/Failure"}
  /api/flows:
    get:
      summary: Every flow, by ID
      x-role: operator
      responses:
        "200": {description: The flows, content: {application/json: {schema: {type: object, required: [flows], properties: {flows: {type: array, items: {$ref: "#/components/schemas/Flow"}}}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/flows/{flow}:
    parameters: [{$ref: "#/components/parameters/flow"}]
    get:
      summary: One flow
      x-role: operator
      responses:
        "200": {description: The flow, content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      summary: Delete a flow
      description: |
        Its file moves to `.hcm/deleted/`, its state is set aside, and its waiting events are dropped. The target is not
        touched. Gives 409 while the flow is running.
      x-role: builder
      responses:
        "200": {description: Deleted, content: {application/json: {schema: {type: object, required: [keptAs], properties: {keptAs: {type: string, description: The name of the kept file and state}}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/flows/{flow}/rename:
    parameters: [{$ref: "#/components/parameters/flow"}]
    post:
      summary: Give a flow and its file another name
      description: Its state, schedule and waiting events follow, and its old address still takes events. Gives 409 while it is running, or if the name is taken.
      x-role: builder
      requestBody:
        content: {application/json: {schema: {type: object, required: [name], properties: {name: {type: string}}}}}
      responses:
        "200": {description: The flow, content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/flows/{flow}/runs:
    parameters: [{$ref: "#/components/parameters/flow"}]
    get:
      summary: A page of the flow's receipts, newest first
      x-role: operator
      parameters: [{$ref: "#/components/parameters/before"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200": {description: The page, content: {application/json: {schema: {$ref: "#/components/schemas/Runs"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      summary: Run now
      description: Gives 409 while the flow is running, and 409 with a job in the state `held` if the brake keeps changes back.
      x-role: operator
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                mode: {type: string, enum: [run, reconcile, send-all, new-baseline], default: run, description: "`send-all` sends every record again, changed or not"}
                approve: {$ref: "#/components/schemas/Approve"}
                reason: {$ref: "#/components/schemas/Reason"}
                params: {$ref: "#/components/schemas/Values"}
                wait: {$ref: "#/components/schemas/Wait"}
      responses:
        "200": {$ref: "#/components/responses/Complete"}
        "202": {$ref: "#/components/responses/Started"}
        "207": {$ref: "#/components/responses/Parked"}
        default: {$ref: "#/components/responses/FailedRun"}
  /api/flows/{flow}/resend:
    parameters: [{$ref: "#/components/parameters/flow"}]
    post:
      summary: Read these employees again and send them
      description: It waits its turn behind a run, and never moves the watermark. An empty list is refused.
      x-role: operator
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [ids]
              properties:
                ids: {type: array, minItems: 1, items: {type: string}}
                approve: {$ref: "#/components/schemas/Approve"}
                reason: {$ref: "#/components/schemas/Reason"}
                params: {$ref: "#/components/schemas/Values"}
                wait: {$ref: "#/components/schemas/Wait"}
      responses:
        "200": {$ref: "#/components/responses/Complete"}
        "202": {$ref: "#/components/responses/Started"}
        "207": {$ref: "#/components/responses/Parked"}
        default: {$ref: "#/components/responses/FailedRun"}
  /api/flows/{flow}/retry:
    parameters: [{$ref: "#/components/parameters/flow"}]
    post:
      summary: Try again what is parked, and the events that wait
      x-role: operator
      requestBody:
        content: {application/json: {schema: {type: object, properties: {approve: {$ref: "#/components/schemas/Approve"}, reason: {$ref: "#/components/schemas/Reason"}, params: {$ref: "#/components/schemas/Values"}, wait: {$ref: "#/components/schemas/Wait"}}}}}
      responses:
        "200": {$ref: "#/components/responses/Complete"}
        "202": {$ref: "#/components/responses/Started"}
        "207": {$ref: "#/components/responses/Parked"}
        default: {$ref: "#/components/responses/FailedRun"}
  /api/flows/{flow}/reissue:
    parameters: [{$ref: "#/components/parameters/flow"}]
    post:
      summary: Send again the very files that a run sent
      description: The target must have had `keep`. The source is not read. Gives 409 while the flow is running.
      x-role: operator
      requestBody:
        content: {application/json: {schema: {type: object, required: [run], properties: {run: {type: integer}, dryRun: {type: boolean, default: false}}}}}
      responses:
        "200": {description: A line for each file, content: {application/json: {schema: {type: object, required: [files], properties: {files: {type: array, items: {type: string}}}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/flows/{flow}/pause:
    parameters: [{$ref: "#/components/parameters/flow"}]
    put:
      summary: Pause the flow
      description: Neither its schedule nor an event starts it. Events are still accepted, and wait. Requests still run.
      x-role: operator
      responses:
        "200": {description: The flow, content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      summary: Resume the flow
      description: The events that waited run now, and the schedule at its next time.
      x-role: operator
      responses:
        "200": {description: The flow, content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/flows/{flow}/parked:
    parameters: [{$ref: "#/components/parameters/flow"}]
    get:
      summary: A page of parked records, by key
      x-role: operator
      parameters:
        - {name: after, in: query, description: The `next` of the page before, schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200": {description: The page, content: {application/json: {schema: {$ref: "#/components/schemas/Records"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/flows/{flow}/held:
    parameters: [{$ref: "#/components/parameters/flow"}]
    get:
      summary: A page of the records that the brake holds, by key
      description: A file is held whole, and has none. The receipt of the held run says what it lacks.
      x-role: operator
      parameters:
        - {name: after, in: query, description: The `next` of the page before, schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200": {description: The page, content: {application/json: {schema: {$ref: "#/components/schemas/Records"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/flows/{flow}/why:
    parameters: [{$ref: "#/components/parameters/flow"}]
    get:
      summary: Why an employee was or was not sent
      description: It asks the source, and sends and stores nothing. Give a parameter of the flow as `params.NAME`.
      x-role: operator
      parameters: [{name: key, in: query, required: true, description: "An employee's ID, `KIND=ID`, or a record's key", schema: {type: string}}]
      responses:
        "200": {description: The answer, content: {application/json: {schema: {$ref: "#/components/schemas/Explanation"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/flows/{flow}/events:
    parameters: [{$ref: "#/components/parameters/flow"}]
    get:
      summary: The flow's pushed events, those that wait first and then the newest
      x-role: operator
      parameters: [{$ref: "#/components/parameters/limit"}]
      responses:
        "200": {description: The events, content: {application/json: {schema: {type: object, required: [events], properties: {events: {type: array, items: {$ref: "#/components/schemas/Event"}}}}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      summary: Receive events from the flow's source
      description: The body and the answer are in the connector's protocol. Events are on disk before they are acknowledged.
      x-role: sender
      requestBody: {content: {text/xml: {schema: {type: string}}}}
      responses:
        "200": {description: Stored, content: {text/xml: {schema: {type: string}}}}
        default: {description: Not stored}
    delete:
      summary: Give up an event that waits
      description: Gives 409 while that event is being tried.
      x-role: operator
      parameters: [{name: id, in: query, required: true, schema: {type: string}}]
      responses:
        "204": {description: It is not tried again}
        default: {$ref: "#/components/responses/Failure"}
  /api/flows/{flow}/definition:
    parameters: [{$ref: "#/components/parameters/flow"}]
    get:
      summary: The flow's file, for editing
      x-role: builder
      responses:
        "200": {description: The file, content: {application/json: {schema: {$ref: "#/components/schemas/Definition"}}}}
        default: {$ref: "#/components/responses/Failure"}
    put:
      summary: Check a flow and save it as FLOW.yaml
      description: |
        Give `document`, `text` or both. A document is merged into the text, or else into the file: what did not change
        keeps its spelling and its comments. Gives 409 if the file is not at `version` or the flow is running, and 400 if the flow
        is wrong or its target, name or cursor is sure to fail it. It reads no record: `/api/drafts/review` does.
      x-role: builder
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                document: {$ref: "#/components/schemas/Document"}
                text: {type: string}
                version: {type: string, description: As it was read. Leave it out for a new flow.}
                renamedFrom: {type: string, description: Is written into the file}
                newBaseline: {type: boolean, description: Agrees that the next run starts again from a full read}
                params: {$ref: "#/components/schemas/Values"}
      responses:
        "200": {description: Saved, content: {application/json: {schema: {$ref: "#/components/schemas/Definition"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/runs:
    get:
      summary: A page of all flows' receipts, newest first
      x-role: operator
      parameters: [{$ref: "#/components/parameters/before"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200": {description: The page, content: {application/json: {schema: {$ref: "#/components/schemas/Runs"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/runs/{run}:
    get:
      summary: One receipt
      x-role: operator
      parameters: [{name: run, in: path, required: true, schema: {type: integer}}]
      responses:
        "200": {description: The receipt, content: {application/json: {schema: {$ref: "#/components/schemas/Receipt"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/runs/{run}/files:
    get:
      summary: The paths of the run's files that are kept, and so can be re-issued
      x-role: operator
      parameters: [{name: run, in: path, required: true, schema: {type: integer}}]
      responses:
        "200": {description: The paths, content: {application/json: {schema: {type: object, required: [files], properties: {files: {type: array, items: {type: string}}}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/jobs/{job}:
    get:
      summary: The progress of a request to run, and then its report
      description: Poll it. The last 200 jobs are kept until the server stops; receipts are kept for good.
      x-role: operator
      parameters: [{name: job, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: The job, content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      summary: Stop a job that runs or waits
      description: |
        Poll the job until it has ended. It is then `failed`, and its `error` and receipt say who stopped it, unless it
        finished first. The next run sends what this one did not. Gives 409 if the job has ended already.
      x-role: operator
      parameters: [{name: job, in: path, required: true, schema: {type: string}}]
      responses:
        "202": {description: It is told to stop, content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/audit:
    get:
      summary: A page of who did what, newest first
      x-role: operator
      parameters:
        - {name: search, in: query, description: "A part of a user's name, a flow's ID or a detail", schema: {type: string}}
        - {$ref: "#/components/parameters/before"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200": {description: The page, content: {application/json: {schema: {$ref: "#/components/schemas/Audit"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/files:
    get:
      summary: A page of a folder in `in/` or `out/`, folders first and then the newest
      x-role: builder
      parameters:
        - {name: folder, in: query, required: true, description: Such as `out` or `out/payroll`, schema: {type: string}}
        - {name: search, in: query, description: A part of the name, schema: {type: string}}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200": {description: The page, content: {application/json: {schema: {$ref: "#/components/schemas/Files"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/files/content:
    parameters: [{name: path, in: query, required: true, description: Such as `in/staff.csv`, schema: {type: string}}]
    get:
      summary: Download a file from `out/`
      x-role: builder
      responses:
        "200": {description: The file, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
        default: {$ref: "#/components/responses/Failure"}
    put:
      summary: Upload a file to `in/`
      description: It appears whole or not at all. Gives 409 if the name is taken, and 413 if the file is too large.
      x-role: builder
      parameters: [{name: replace, in: query, schema: {type: boolean, default: false}}]
      requestBody: {content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        "204": {description: Stored}
        default: {$ref: "#/components/responses/Failure"}
  /api/checks:
    get:
      summary: The connections, services and SFTP servers that can be checked
      x-role: operator
      responses:
        "200": {description: The list, content: {application/json: {schema: {$ref: "#/components/schemas/Checkable"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      summary: Check one of them, as `hcm check` does
      x-role: operator
      requestBody:
        content: {application/json: {schema: {type: object, required: [name], properties: {name: {type: string}}}}}
      responses:
        "200": {description: "What was found, good or bad", content: {application/json: {schema: {$ref: "#/components/schemas/Findings"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/connections:
    get:
      summary: The names that a flow may use
      x-role: builder
      responses:
        "200":
          description: Names only
          content:
            application/json:
              schema:
                type: object
                required: [connections, services, sftp, folders, keys]
                properties:
                  connections: {type: array, items: {type: string}, description: For `connection`}
                  services: {type: array, items: {type: string}, description: "For `rest`, `soap` and `webhook`"}
                  sftp: {type: array, items: {type: string}, description: For `sftp`}
                  folders: {type: array, items: {type: string}, description: "What a local `file` may start with, such as `out/`"}
                  keys: {type: array, items: {type: string}, description: For `pgp`}
        default: {$ref: "#/components/responses/Failure"}
  /api/objects:
    get:
      summary: Search a connection's objects, best match first
      x-role: builder
      parameters:
        - {$ref: "#/components/parameters/connection"}
        - {name: for, in: query, description: Keeps what can stand at this end of a flow, schema: {type: string, enum: [source, target]}}
        - {$ref: "#/components/parameters/search"}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [total, objects, unlisted]
                properties:
                  total: {type: integer}
                  objects: {type: array, items: {type: object, properties: {name: {type: string}, category: {type: string}, label: {type: string}}}}
                  problem: {type: string, description: "Why nothing is listed, such as a database file that is yet to be made"}
                  unlisted:
                    type: array
                    description: Kinds of object that must be named, such as a report or a new table
                    items: {type: object, properties: {noun: {type: string}, prefix: {type: string}, hint: {type: string}, options: {$ref: "#/components/schemas/Values"}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/object:
    get:
      summary: An object's keys, uses and options
      x-role: builder
      parameters:
        - {$ref: "#/components/parameters/connection"}
        - {$ref: "#/components/parameters/object"}
        - {name: for, in: query, description: A target may be one that the first write creates, schema: {type: string, enum: [source, target]}}
        - {name: changes, in: query, description: Works out `events` and `periods`, schema: {type: boolean, default: false}}
      responses:
        "200": {description: The object, content: {application/json: {schema: {$ref: "#/components/schemas/Object"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/fields:
    get:
      summary: One level of an object's fields
      description: In the schema's order, or with `search` the best match first, so that an exact name leads.
      x-role: builder
      parameters:
        - {$ref: "#/components/parameters/connection"}
        - {$ref: "#/components/parameters/object"}
        - {name: path, in: query, description: The `path` of a field whose type is `object`; absent for the top, schema: {type: string}}
        - name: for
          in: query
          description: Keeps the fields that serve this purpose. The top level starts with the short names for `select`, and the criteria for `filter`.
          schema: {type: string, enum: [select, filter, sort, write, join], default: select}
        - {name: join, in: query, description: "Joins, one a line. Each adds a field.", schema: {type: string}}
        - {name: deep, in: query, description: "Searches all levels below too, for up to five seconds. `partial` says if some were left out.", schema: {type: boolean, default: false}}
        - {$ref: "#/components/parameters/search"}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200": {description: A page, content: {application/json: {schema: {type: object, required: [total, fields], properties: {total: {type: integer}, partial: {type: boolean}, fields: {type: array, items: {$ref: "#/components/schemas/Field"}}}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/picklist:
    get:
      summary: Search a pick list's options
      x-role: builder
      parameters:
        - {$ref: "#/components/parameters/connection"}
        - {name: list, in: query, required: true, description: A field's `pickList.list`, schema: {type: string}}
        - {$ref: "#/components/parameters/search"}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: A filter takes the property that the source's `picklists` names, or for raw the field's `pickList.form`.
          content:
            application/json:
              schema:
                type: object
                required: [total, options]
                properties:
                  total: {type: integer}
                  options: {type: array, items: {type: object, properties: {id: {type: string}, code: {type: string}, label: {type: string}, active: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/templates:
    get:
      summary: The templates that a new flow can start from
      x-role: builder
      responses:
        "200":
          description: All of them
          content:
            application/json:
              schema:
                type: object
                required: [templates]
                properties:
                  templates: {type: array, items: {type: object, properties: {id: {type: string}, title: {type: string}, description: {type: string}, needs: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/templates/{template}/blanks:
    get:
      summary: The names that a template lacks, and those of this folder that fit
      x-role: builder
      parameters: [{name: template, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: In the flow's order
          content:
            application/json:
              schema:
                type: object
                required: [blanks]
                properties:
                  blanks:
                    type: array
                    items:
                      type: object
                      properties:
                        key: {type: string, description: Such as `source.connection`}
                        choices: {type: array, items: {type: string}}
                        problems: {type: array, items: {type: string}, description: Why some connections could not be asked}
        default: {$ref: "#/components/responses/Failure"}
  /api/templates/{template}/flow:
    get:
      summary: A template with its blanks filled. Nothing is saved.
      x-role: builder
      parameters:
        - {name: template, in: path, required: true, schema: {type: string}}
        - {name: names, in: query, description: "One for each blank, as in `source.connection=hr.yaml`", explode: true, schema: {$ref: "#/components/schemas/Values"}}
      responses:
        "200": {description: A draft, content: {application/json: {schema: {type: object, required: [document], properties: {document: {type: object}}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/filter/picklists:
    post:
      summary: Respell the pick-list values of a filter and a select list in another form
      x-role: builder
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [connection, object]
              properties:
                connection: {type: string}
                object: {type: string}
                join: {type: array, items: {type: string}}
                where: {type: string}
                select: {type: array, items: {type: string}}
                from: {type: string, enum: [raw, label, code, id], default: raw}
                to: {type: string, enum: [raw, label, code, id], default: raw}
      responses:
        "200": {description: What finds the same records, content: {application/json: {schema: {type: object, required: [where, select], properties: {where: {type: string}, select: {type: array, items: {type: string}}}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/filter/tree:
    post:
      summary: Where-text as a tree, whose root is always a group
      x-role: builder
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Where"}}}}
      responses:
        "200": {description: The tree, content: {application/json: {schema: {$ref: "#/components/schemas/Filter"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/filter/text:
    post:
      summary: A tree as where-text. Empty groups are left out.
      x-role: builder
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Filter"}}}}
      responses:
        "200": {description: The text, content: {application/json: {schema: {$ref: "#/components/schemas/Where"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/drafts/check:
    post:
      summary: Check a flow against metadata, and give the text that saving it would write
      x-role: builder
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}}
      responses:
        "200":
          description: The flow is right if there are no mistakes.
          content:
            application/json:
              schema:
                type: object
                required: [text, mistakes, nextRuns]
                properties:
                  text: {type: string}
                  document: {$ref: "#/components/schemas/Document"}
                  mistakes: {type: array, items: {$ref: "#/components/schemas/Mistake"}}
                  nextRuns: {type: array, items: {type: string}, description: The schedule's next three times}
                  nextRunsInZone: {type: array, items: {type: string}, description: The same on the clocks of the flow's zone}
                  sourceFields: {type: array, items: {type: string}, description: The top-level names that calculations see}
                  columns: {type: array, items: {type: string}, description: The top-level names that the target gets}
                  reads: {$ref: "#/components/schemas/Plan"}
        default: {$ref: "#/components/responses/Failure"}
  /api/drafts/preview:
    post:
      summary: The first rows of a flow, and the requests behind them
      description: It needs only `source`. It reads as a first run would, and spells the rows as the target would get them. Until the target is right, a CSV file stands in for it, and there are no `writes`.
      x-role: builder
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}}
      responses:
        "200": {description: The rows, content: {application/json: {schema: {$ref: "#/components/schemas/Preview"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/drafts/dry-run:
    post:
      summary: What the flow's next run would do. Nothing is sent or stored.
      description: It checks every record and the target, and shows the first `limit` records.
      x-role: builder
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}}
      responses:
        "200": {description: The rows and requests, content: {application/json: {schema: {$ref: "#/components/schemas/Preview"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/drafts/review:
    post:
      summary: What saving a flow would lead to. It reads every record, and sends and stores nothing.
      x-role: builder
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Draft"}}}}
      responses:
        "200": {description: The review, content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/query:
    post:
      summary: Stream a query's records, one a line
      description: |
        Each line is a record, as `hcm query` prints it. If the read fails or rejects a record after the answer has
        begun, the last line is not JSON (`! ` and the reason) and the connection is cut before the body ends.
        Over HTTP/1.0, an answer without `envelope` begins only when the read has ended, and states its length.

        With `envelope`, each line has one of `record`, `rejected` and `notice`, and the last has `end`, with `records`,
        `rejected` and `complete`. A failure ends the stream as above.
      x-role: builder
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Query"}}}}
      responses:
        "200": {description: The records, content: {application/x-ndjson: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /api/query/plan:
    post:
      summary: The requests that a query would send
      x-role: builder
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Query"}}}}
      responses:
        "200": {description: The plan, content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}}
        default: {$ref: "#/components/responses/Failure"}
components:
  securitySchemes:
    basic: {type: http, scheme: basic}
    cookie: {type: apiKey, in: cookie, name: hcm-session}
  parameters:
    flow: {name: flow, in: path, required: true, description: The file's name without `.yaml`, schema: {type: string}}
    connection: {name: connection, in: query, required: true, schema: {type: string}}
    object: {name: object, in: query, required: true, schema: {type: string}}
    search: {name: search, in: query, description: "Words of a name or label, in any letter case", schema: {type: string}}
    before: {name: before, in: query, description: The `next` of the page before, schema: {type: integer}}
    offset: {name: offset, in: query, schema: {type: integer, default: 0}}
    limit: {name: limit, in: query, schema: {type: integer, default: 50, minimum: 1, maximum: 1000}}
  responses:
    Complete: {description: Complete, content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
    Started: {description: "Accepted, without `wait`", content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
    Parked: {description: "Finished, but some records were not delivered", content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
    Failure:
      description: |
        400 the request is wrong; 401 not signed in; 403 not allowed; 404 no such thing; 409 a conflict; 413 too large;
        415 not JSON; 429 too many; 502 a source or target failed; 503 the server is stopping.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    FailedRun:
      description: As any failure. If the run began, the body is its job, with `error`. A held run gives 409.
      content: {application/json: {schema: {anyOf: [{$ref: "#/components/schemas/Error"}, {$ref: "#/components/schemas/Job"}]}}}
  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string, description: For people}
        mistakes: {type: array, items: {$ref: "#/components/schemas/Mistake"}}
    User:
      type: object
      required: [name, role]
      properties: {name: {type: string}, role: {type: string, enum: [sender, operator, builder]}}
    Values: {type: object, additionalProperties: {type: string}}
    Approve: {type: integer, description: "A held run of this flow. That very set of changes goes; if the source now gives another, the run is held again."}
    Reason: {type: string, description: For the audit trail}
    Wait: {type: boolean, default: true, description: "Whether to answer when the run has ended, or at once with 202"}
    Mistake:
      type: object
      required: [problem]
      properties:
        line: {type: integer}
        key: {type: string, description: "With the keys above it, such as `source.where`"}
        problem: {type: string}
    Flow:
      type: object
      required: [id, name, health, parked, waitingEvents, events, params, recent, mistakes]
      properties:
        id: {type: string}
        name: {type: string}
        description: {type: string}
        health:
          type: string
          enum: [broken, failing, stalled, held, attention, healthy, new]
          description: The file is wrong; `failedRun` failed; a run has read nothing for a minute; changes await approval; records are parked, events are stuck or a run is overdue; all is well; it has never run.
        mistakes: {type: array, items: {$ref: "#/components/schemas/Mistake"}, description: Why it is broken}
        source: {type: string, description: For people}
        target: {type: string, description: For people}
        schedule: {type: string}
        timeZone: {type: string}
        events: {type: array, items: {type: string}, description: The types of event that start it}
        params: {type: array, items: {type: object, properties: {name: {type: string}, type: {type: string}, default: {type: string}}}}
        nextRun: {type: string, description: Absent while it is paused}
        retryAt: {type: string, description: When a failed scheduled run is tried again}
        paused: {type: object, required: [by, at], properties: {by: {type: string}, at: {type: string}}}
        overdue: {type: boolean, description: "A run has not ended, or not begun, long after it was due"}
        lastRun: {$ref: "#/components/schemas/Receipt"}
        failedRun: {$ref: "#/components/schemas/Receipt"}
        heldRun: {$ref: "#/components/schemas/Receipt"}
        watermark: {type: string}
        parked: {type: integer}
        waitingEvents: {type: integer}
        job: {$ref: "#/components/schemas/Job"}
        recent: {type: array, items: {$ref: "#/components/schemas/Receipt"}, description: "The last 30 runs, oldest first, for a chart"}
    Runs:
      type: object
      required: [runs]
      properties:
        runs: {type: array, items: {$ref: "#/components/schemas/Receipt"}}
        next: {type: integer, description: Absent on the last page}
    Receipt:
      type: object
      required: [run, flow, kind, trigger, status, started, millis, warnings, requests, summary]
      description: A run that died has no `counts`, since they are unknown.
      properties:
        run: {type: integer}
        flow: {type: string, description: "Its ID, or its name if the file is gone"}
        kind: {type: string, enum: [full-read, changes, reconciliation, resend, retry, one-off]}
        trigger: {type: string, description: "schedule, request, approval, event or command"}
        caller: {type: string}
        status: {type: string, enum: [running, complete, held, failed, died]}
        started: {type: string}
        millis: {type: integer}
        from: {type: string}
        through: {type: string}
        counts: {$ref: "#/components/schemas/Counts"}
        requests: {type: integer}
        failure: {type: string, description: "Why it failed, or what is held and why"}
        warnings: {type: array, items: {type: string}, description: The first few}
        summary: {type: string}
    Counts:
      type: object
      properties:
        read: {type: integer, description: "The sum of delivered, unchanged, filtered, waiting, held, notFound and parked"}
        delivered: {type: integer, description: "The sum of the next three, which are 0 in the receipts of older releases"}
        created: {type: integer}
        updated: {type: integer}
        deleted: {type: integer}
        unchanged: {type: integer}
        filtered: {type: integer}
        waiting: {type: integer, description: "Not ready, or the target has not finished with them"}
        held: {type: integer, description: Kept back by the brake}
        notFound: {type: integer, description: "IDs that the source lacks, and deletes of what the target lacked"}
        parked: {type: integer}
        newlyParked: {type: integer}
    Records:
      type: object
      required: [total, records]
      properties:
        total: {type: integer}
        records: {type: array, items: {$ref: "#/components/schemas/KeyState"}}
        next: {type: string}
    Explanation:
      type: object
      required: [answers, records]
      properties:
        answers:
          description: One for each of the employee's records, and at least one
          type: array
          items:
            type: object
            required: [name, finding]
            properties:
              name: {type: string}
              finding:
                type: string
                enum: [as-recorded, not-sent-yet, would-be-parked, left-out-by-source-filter, left-out-by-flow-filter, not-in-source, unknown]
                description: With `as-recorded`, the status of `record` is the answer.
              reason: {type: string}
              record: {$ref: "#/components/schemas/KeyState"}
        records: {type: array, items: {$ref: "#/components/schemas/KeyState"}, description: Those of the answers; none if no run has read any}
        problem: {type: string, description: Why the source could not be asked}
    KeyState:
      type: object
      required: [key, name, announcement, status, time, run]
      properties:
        key: {type: string}
        name: {type: string, description: "What to show people: the employee's ID, unless the key shows that"}
        announcement: {type: boolean}
        employeeId: {type: string}
        status: {type: string, enum: [delivered, unchanged, deleted, filtered, excluded, parked, held, started, in-doubt, waiting, done]}
        reason: {type: string}
        time: {type: string}
        run: {type: integer}
        lastDelivered: {type: string}
    Rejected:
      type: object
      required: [reason]
      properties: {key: {type: string}, name: {type: string, description: "What to show people, if not the key"}, employeeId: {type: string}, reason: {type: string}}
    Job:
      type: object
      required: [id, flow, state, read, receipts, employees, parked, notices]
      properties:
        id: {type: string}
        flow: {type: string}
        state: {type: string, enum: [queued, running, complete, parked, held, failed]}
        stopped: {type: boolean, description: Whether it failed because somebody stopped it}
        read: {type: integer, description: Records so far}
        expected: {type: integer}
        elapsedMillis: {type: integer, description: While it runs}
        silentMillis: {type: integer, description: "Since the last record was read, if that is a minute or more"}
        receipts: {type: array, items: {$ref: "#/components/schemas/Receipt"}}
        employees:
          description: For a re-send, each ID in the order given
          type: array
          items:
            type: object
            required: [id, records]
            properties: {id: {type: string}, problem: {type: string}, records: {type: array, items: {$ref: "#/components/schemas/KeyState"}}}
        parked: {type: array, items: {$ref: "#/components/schemas/Rejected"}, description: The first 100}
        notices: {type: array, items: {type: string}, description: The first 100}
        error: {type: string}
    Event:
      type: object
      required: [id, type, received, sender, state, attempts]
      properties:
        id: {type: string}
        type: {type: string}
        keys: {$ref: "#/components/schemas/Values"}
        effectiveDate: {type: string}
        received: {type: string}
        sender: {type: string}
        state: {type: string, enum: [waiting, done, given-up]}
        attempts: {type: integer}
        nextAttempt: {type: string}
        problem: {type: string}
    Audit:
      type: object
      required: [entries]
      properties:
        next: {type: integer, description: Absent on the last page}
        entries:
          type: array
          items:
            type: object
            required: [id, time, user, address, operation, details]
            properties:
              id: {type: integer}
              time: {type: string}
              user: {type: string}
              address: {type: string}
              operation: {type: string, description: "Its method and path, as this document spells them"}
              flow: {type: string, description: The ID that it had then}
              details: {$ref: "#/components/schemas/Values"}
              status: {type: integer, description: "Of the answer. Absent while the call lasts, or if the server died meanwhile."}
    Files:
      type: object
      required: [files, uploadLimit]
      properties:
        files:
          type: array
          items:
            type: object
            required: [name, folder, size, modified]
            properties: {name: {type: string}, folder: {type: boolean}, size: {type: integer}, modified: {type: string}}
        next: {type: integer, description: The next page's `offset`}
        uploadLimit: {type: integer, description: In bytes}
    Checkable:
      type: object
      required: [connections]
      properties:
        connections:
          type: array
          items:
            type: object
            required: [name, kind, flows]
            properties:
              name: {type: string}
              kind: {type: string, enum: [connection, service, sftp]}
              flows: {type: array, items: {type: string}, description: The IDs of those that use it}
    Findings:
      type: object
      required: [findings]
      properties:
        findings:
          type: array
          items:
            type: object
            required: [subject, status, detail]
            properties: {subject: {type: string}, status: {type: string, enum: [passed, warning, failed, skipped]}, detail: {type: string}}
    Document:
      type: object
      description: |
        A flow file's keys, in order. Each single value is read as text, as the file spells it (`"true"`, `"007"`), and
        may be written as text, a number or a boolean. A key whose value is `null` is left out.
    Definition:
      type: object
      required: [id, text, version]
      properties:
        id: {type: string}
        text: {type: string}
        version: {type: string}
        document: {$ref: "#/components/schemas/Document"}
    Draft:
      type: object
      description: Give `document`, `text` or both, as for saving.
      properties:
        flow: {type: string, description: "The ID of the flow that is being edited, if it exists"}
        document: {$ref: "#/components/schemas/Document"}
        text: {type: string}
        params: {$ref: "#/components/schemas/Values"}
        renamedFrom: {type: string, description: "Takes the place of the file's own, as in saving"}
        limit: {type: integer, default: 20, minimum: 1, maximum: 200, description: How many records are shown}
    Review:
      type: object
      required: [formerNames, newBaseline, refusals, warnings]
      properties:
        formerNames: {type: array, items: {type: string}, description: "Flows that are gone, and that this one may be. Ask again with `renamedFrom`: one of them, or `none`."}
        renamedFrom: {type: string, description: The flow whose state it takes over. Give it when saving.}
        newBaseline: {type: boolean, description: Whether the feed must start again. Give it when saving.}
        refusals: {type: array, items: {type: string}, description: Why the flow is sure to fail}
        warnings: {type: array, items: {type: string}}
        nextRun:
          type: object
          description: Absent if it could not be worked out
          required: [first, newTarget, sendsUnchanged, counts, affected, parked]
          properties:
            first: {type: boolean}
            newTarget: {type: boolean, description: "It is not that of the last run, or has yet to be created"}
            sendsUnchanged: {type: boolean, description: Whether every run sends every record}
            counts: {$ref: "#/components/schemas/Counts"}
            affected:
              type: object
              description: The first 30 of each kind
              properties:
                created: {type: array, items: {type: string}}
                updated: {type: array, items: {type: string}}
                deleted: {type: array, items: {type: string}}
                held: {type: array, items: {type: string}}
                leftOut: {type: array, items: {type: string}, description: "Those that the last full export had, and this one lacks"}
                leftOutCount: {type: integer}
            held: {type: string, description: "What the brake would hold, and why"}
            parked: {type: array, items: {$ref: "#/components/schemas/Rejected"}}
    Preview:
      type: object
      required: [columns, rows, counts, limited, parked, notices, reads]
      properties:
        columns: {type: array, items: {type: string}, description: The rows' top-level names}
        rows: {type: array, items: {type: object}}
        table: {type: array, items: {type: array, items: {type: string}}, description: "For CSV or a workbook: the titles, and then the cells of the first rows"}
        failures: {type: array, items: {type: string}, description: What would make the run fail}
        counts: {$ref: "#/components/schemas/Counts"}
        held: {type: string, description: "What the brake would hold, and why"}
        limited: {type: boolean, description: Whether it stopped at the limit}
        parked: {type: array, items: {$ref: "#/components/schemas/Rejected"}}
        notices: {type: array, items: {type: string}}
        reads: {$ref: "#/components/schemas/Plan"}
        writes: {$ref: "#/components/schemas/Plan"}
    Plan:
      type: object
      required: [requests, notes]
      properties:
        requests: {type: array, items: {type: object, properties: {line: {type: string}, body: {type: string}}}}
        notes: {type: array, items: {type: string}}
    Object:
      type: object
      required: [name, keys, uses, options, feedOptions, writeOptions]
      properties:
        name: {type: string}
        label: {type: string}
        keys: {type: array, items: {type: string}}
        employeeId: {type: string}
        uses: {type: array, items: {type: string, enum: [query, changes, create, update, upsert, delete, execute]}}
        sortable: {type: boolean}
        events: {type: boolean, description: Whether its feed can be narrowed to events}
        periods: {type: boolean, description: Whether its feed has pay periods}
        pickLists: {type: boolean, description: Whether its connection has any}
        options: {type: array, items: {$ref: "#/components/schemas/Option"}}
        feedOptions: {type: array, items: {$ref: "#/components/schemas/Option"}}
        writeOptions: {type: array, items: {$ref: "#/components/schemas/Option"}}
    Option:
      type: object
      required: [name, type, required, choices]
      properties:
        name: {type: string}
        type: {type: string}
        description: {type: string}
        required: {type: boolean}
        default: {type: string}
        choices: {type: array, items: {type: string}}
    Field:
      type: object
      required: [name, path, type, traits, operators, values]
      properties:
        name: {type: string}
        path: {type: string, description: "As `select`, `where` and `orderBy` take it"}
        label: {type: string}
        type: {type: string, enum: [object, text, boolean, integer, decimal, date, local-date-time, instant, time, binary]}
        traits: {type: array, items: {type: string, enum: [repeated, selectable, sortable, required, creatable, updatable, upsertable, navigation, sensitive, constraint]}}
        operators: {type: array, items: {$ref: "#/components/schemas/Operator"}}
        values: {type: array, items: {type: string}, description: The allowed values; empty for any}
        pickList: {type: object, properties: {list: {type: string}, form: {type: string, enum: [label, code, id]}}}
        standsFor: {type: string, description: The path behind a short name}
    Operator: {type: string, enum: ["=", "!=", "<", "<=", ">", ">=", in, like, is null, is not null]}
    Where: {type: object, required: [where], properties: {where: {type: string}}}
    Filter:
      type: object
      description: A group has `and` or `or`. A comparison has `field`, `operator` and `values`.
      properties:
        and: {type: array, items: {$ref: "#/components/schemas/Filter"}}
        or: {type: array, items: {$ref: "#/components/schemas/Filter"}}
        field: {type: string}
        operator: {$ref: "#/components/schemas/Operator"}
        spelling: {type: string, description: The comparison as it was written. It is kept while the rest still agrees with it.}
        values:
          type: array
          items:
            type: object
            description: One of the two
            properties:
              text: {type: string, description: "A literal, without quotes"}
              expression: {type: string, description: "Such as `today - 30 days`, `now` or `:dept`"}
    Query:
      type: object
      required: [connection, object]
      properties:
        connection: {type: string}
        object: {type: string}
        select: {type: array, items: {type: string}}
        where: {type: string}
        params: {type: object, description: Each is a single value or a list}
        orderBy: {type: string}
        join: {type: array, items: {type: string}}
        limit: {type: integer}
        pageSize: {type: integer}
        options: {$ref: "#/components/schemas/Values"}
        picklists: {type: string, enum: [raw, label, code, id]}
        envelope: {type: boolean, default: false}
