-- A row for each run that is waiting or working, of any kind.
CREATE TABLE lease (
    run_id         UUID PRIMARY KEY,
    company_id     UUID NOT NULL,
    kind           TEXT NOT NULL,
    epoch          UUID NOT NULL,
    owner          TEXT, -- a process; NULL while the run waits as a job
    attempt_number BIGINT NOT NULL,
    attempt_id     UUID NOT NULL,
    phase          TEXT NOT NULL,
    interruptions  BIGINT NOT NULL,
    submitted_at   TIMESTAMPTZ NOT NULL,
    deadline       TIMESTAMPTZ,
    request_id     TEXT NOT NULL,
    traceparent    TEXT NOT NULL
);
CREATE INDEX lease_held ON lease (kind) WHERE owner IS NOT NULL;
CREATE INDEX lease_waiting ON lease (company_id, kind) WHERE owner IS NULL;

-- One call to the runtime. It keeps no body, sent or received.
CREATE TABLE attempt (
    run_id       UUID NOT NULL,
    number       BIGINT NOT NULL,
    attempt_id   UUID NOT NULL,
    company_id   UUID NOT NULL,
    kind         TEXT NOT NULL,
    phase        TEXT NOT NULL,
    state        TEXT NOT NULL,
    outcome      TEXT,
    failure_code TEXT,
    violations   TEXT NOT NULL,
    versions     TEXT NOT NULL,
    latency_ms   BIGINT,
    created_at   TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (run_id, number)
);
CREATE INDEX attempt_by_company ON attempt (company_id, attempt_id);
