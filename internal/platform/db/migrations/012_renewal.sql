CREATE TABLE renewal_run (
    renewal_run_id UUID PRIMARY KEY,
    company_id     UUID NOT NULL,
    task_id        UUID NOT NULL REFERENCES task,
    worker_id      UUID NOT NULL,
    cause          TEXT NOT NULL,
    status         TEXT NOT NULL,
    sealed_input   BYTEA, -- HR's instruction and answers, until the task has them
    restarts       BIGINT NOT NULL,
    result         TEXT NOT NULL,
    error_code     TEXT,
    message        TEXT,
    created_at     TIMESTAMPTZ NOT NULL,
    completed_at   TIMESTAMPTZ
);
CREATE INDEX renewal_run_by_task ON renewal_run (task_id, renewal_run_id);
CREATE UNIQUE INDEX renewal_run_one_at_a_time ON renewal_run (task_id) WHERE status = 'RUNNING';

-- A task's latest draft of each template.
CREATE TABLE renewal_draft (
    file_id            UUID PRIMARY KEY,
    company_id         UUID NOT NULL,
    task_id            UUID NOT NULL REFERENCES task,
    worker_id          UUID NOT NULL,
    template_id        TEXT NOT NULL,
    format             TEXT NOT NULL,
    worker_document_id UUID NOT NULL,
    sealed_digest      BYTEA NOT NULL, -- of the values that it was made from
    UNIQUE (task_id, template_id)
);
