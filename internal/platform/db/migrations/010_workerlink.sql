CREATE TABLE worker_link (
    link_id       UUID PRIMARY KEY,
    company_id    UUID NOT NULL,
    task_id       UUID NOT NULL REFERENCES task,
    approval_id   UUID NOT NULL REFERENCES task_approval, -- the link lives only while this is the task's
    token_hash    BYTEA NOT NULL UNIQUE,
    key_hash      BYTEA NOT NULL, -- of the Idempotency-Key that issued it
    status        TEXT NOT NULL,
    delivery      TEXT NOT NULL,
    sending_since TIMESTAMPTZ,
    sent_at       TIMESTAMPTZ,
    opened_at     TIMESTAMPTZ,
    expires_at    TIMESTAMPTZ NOT NULL
);
CREATE INDEX worker_link_by_task ON worker_link (task_id, link_id);
CREATE UNIQUE INDEX worker_link_one_active ON worker_link (task_id) WHERE status = 'ACTIVE';

CREATE TABLE worker_response (
    response_id   UUID PRIMARY KEY,
    company_id    UUID NOT NULL,
    task_id       UUID NOT NULL REFERENCES task,
    link_id       UUID NOT NULL REFERENCES worker_link,
    response_type TEXT NOT NULL,
    sealed_words  BYTEA NOT NULL,
    unread        BOOLEAN NOT NULL,
    received_at   TIMESTAMPTZ NOT NULL
);
CREATE INDEX worker_response_by_task ON worker_response (task_id, response_id);

CREATE TABLE worker_upload (
    file_id       UUID PRIMARY KEY REFERENCES stored_file ON DELETE CASCADE,
    task_id       UUID NOT NULL REFERENCES task,
    link_id       UUID NOT NULL REFERENCES worker_link,
    document_type TEXT,
    response_id   UUID REFERENCES worker_response, -- once the worker has sent it
    document_id   UUID                             -- once HR has adopted it
);
CREATE INDEX worker_upload_by_task ON worker_upload (task_id, file_id);
