CREATE TABLE audit_event (
    audit_event_id UUID PRIMARY KEY,
    company_id     UUID NOT NULL,
    actor_type     TEXT NOT NULL,
    actor_id       UUID,
    user_role      TEXT,
    action         TEXT NOT NULL,
    target_type    TEXT NOT NULL,
    target_id      UUID NOT NULL,
    task_id        UUID,
    worker_id      UUID,
    request_id     TEXT NOT NULL,
    trace_id       TEXT,
    change_summary TEXT,
    created_at     TIMESTAMPTZ NOT NULL
);
CREATE INDEX audit_event_by_company ON audit_event (company_id, audit_event_id);
CREATE INDEX audit_event_by_target ON audit_event (target_id, audit_event_id);
CREATE INDEX audit_event_by_task ON audit_event (task_id, audit_event_id) WHERE task_id IS NOT NULL;
CREATE INDEX audit_event_by_worker ON audit_event (worker_id, audit_event_id) WHERE worker_id IS NOT NULL;

CREATE TABLE idempotency_key (
    key_hash     BYTEA PRIMARY KEY,
    payload_hash BYTEA NOT NULL,
    resource_id  UUID NOT NULL,
    created_at   TIMESTAMPTZ NOT NULL
);
