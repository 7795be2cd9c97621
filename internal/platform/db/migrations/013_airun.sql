CREATE TABLE ai_run (
    ai_run_id       UUID PRIMARY KEY,
    company_id      UUID NOT NULL,
    request_id      UUID NOT NULL,
    status          TEXT NOT NULL,
    outcome         TEXT,
    error_code      TEXT,
    worker_id       UUID,
    attempt_count   BIGINT NOT NULL,
    version         BIGINT NOT NULL,
    sealed_analysis BYTEA NOT NULL, -- the instruction and all that follows from it
    created_at      TIMESTAMPTZ NOT NULL,
    updated_at      TIMESTAMPTZ NOT NULL
);
CREATE INDEX ai_run_by_company ON ai_run (company_id, ai_run_id);
CREATE INDEX ai_run_by_status ON ai_run (company_id, status, ai_run_id);

-- The run as it stood at each version.
CREATE TABLE ai_run_event (
    ai_run_id     UUID NOT NULL,
    version       BIGINT NOT NULL,
    status        TEXT NOT NULL,
    outcome       TEXT,
    attempt_count BIGINT NOT NULL,
    occurred_at   TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (ai_run_id, version)
);
