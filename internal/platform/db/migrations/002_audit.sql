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
CREATE INDEX audit_event_by_target ON audit_event (company_id, target_id, audit_event_id);
CREATE INDEX audit_event_by_task ON audit_event (company_id, task_id, audit_event_id) WHERE task_id IS NOT NULL;
CREATE INDEX audit_event_by_worker ON audit_event (company_id, worker_id, audit_event_id) WHERE worker_id IS NOT NULL;

--sqlite CREATE TRIGGER audit_event_no_update BEFORE UPDATE ON audit_event BEGIN SELECT RAISE(ABORT, 'audit_event is append-only'); END;
--sqlite CREATE TRIGGER audit_event_no_delete BEFORE DELETE ON audit_event BEGIN SELECT RAISE(ABORT, 'audit_event is append-only'); END;
--postgres CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'audit_event is append-only'; END $$;
--postgres CREATE TRIGGER audit_event_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_event EXECUTE FUNCTION refuse_audit_change();

CREATE TABLE idempotency_key (
    key_hash     BYTEA PRIMARY KEY,
    payload_hash BYTEA NOT NULL,
    resource_id  UUID NOT NULL,
    created_at   TIMESTAMPTZ NOT NULL
);
