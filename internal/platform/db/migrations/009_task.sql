-- One worker's tasks that belong together. Its status follows from theirs.
CREATE TABLE work_case (
    case_id         UUID PRIMARY KEY,
    company_id      UUID NOT NULL REFERENCES company,
    worker_id       UUID NOT NULL REFERENCES worker,
    renewal         BOOLEAN NOT NULL,
    title           TEXT NOT NULL,
    catalog_version TEXT NOT NULL,
    status          TEXT NOT NULL,
    urgency         TEXT COLLATE "C" NOT NULL, -- the due date, or a word that sorts after dates
    updated_at      TIMESTAMPTZ NOT NULL
);
CREATE INDEX work_case_by_urgency ON work_case (company_id, urgency, case_id DESC);
CREATE UNIQUE INDEX work_case_one_open_renewal ON work_case (worker_id) WHERE renewal AND status = 'ACTIVE';

CREATE TABLE task (
    task_id            UUID PRIMARY KEY,
    company_id         UUID NOT NULL REFERENCES company,
    worker_id          UUID REFERENCES worker,
    case_id            UUID REFERENCES work_case,
    stage              BIGINT NOT NULL,
    task_type          TEXT NOT NULL,
    workflow_id        TEXT NOT NULL,
    catalog_version    TEXT NOT NULL,
    title              TEXT NOT NULL,
    source             TEXT NOT NULL,
    status             TEXT NOT NULL,
    due_date           TEXT COLLATE "C",
    filed_at           TIMESTAMPTZ,
    unread_response    BOOLEAN NOT NULL,
    content_revision   BIGINT NOT NULL,
    version            BIGINT NOT NULL,
    created_at         TIMESTAMPTZ NOT NULL,
    updated_at         TIMESTAMPTZ NOT NULL,
    description        TEXT,
    business_data      TEXT NOT NULL,
    checklist          TEXT NOT NULL,
    required_documents TEXT NOT NULL,
    worker_message     TEXT NOT NULL,
    renewal_execution  TEXT NOT NULL,
    approval_id        UUID,
    link_expires_at    TIMESTAMPTZ,
    message_answered   BOOLEAN NOT NULL,
    response_count     BIGINT NOT NULL,
    assignee_id        UUID NOT NULL REFERENCES member,
    created_by         UUID NOT NULL,
    updated_by         UUID NOT NULL
);
CREATE INDEX task_by_due ON task (company_id, COALESCE(due_date, 'none'), task_id DESC);
CREATE INDEX task_by_status ON task (company_id, status, COALESCE(due_date, 'none'), task_id DESC);
CREATE INDEX task_by_type ON task (company_id, task_type, COALESCE(due_date, 'none'), task_id DESC);
CREATE INDEX task_by_source ON task (company_id, source, COALESCE(due_date, 'none'), task_id DESC);
CREATE INDEX task_by_status_and_source ON task (company_id, status, source, COALESCE(due_date, 'none'), task_id DESC);
CREATE INDEX task_unread ON task (company_id, COALESCE(due_date, 'none'), task_id DESC) WHERE unread_response;
CREATE INDEX task_by_worker ON task (worker_id, company_id, COALESCE(due_date, 'none'), task_id DESC);
CREATE INDEX task_by_case ON task (case_id, company_id, COALESCE(due_date, 'none'), task_id DESC);
CREATE INDEX task_open_by_due ON task (company_id, COALESCE(due_date, 'none'), task_id DESC)
    WHERE status NOT IN ('COMPLETED', 'CANCELLED');

CREATE TABLE task_approval (
    approval_id      UUID PRIMARY KEY,
    task_id          UUID NOT NULL REFERENCES task,
    status           TEXT NOT NULL,
    content_revision BIGINT NOT NULL,
    content          TEXT NOT NULL, -- all that was put up for approval
    snapshots        TEXT NOT NULL, -- what the requester's screen held
    requested_at     TIMESTAMPTZ NOT NULL,
    decided_by       UUID,
    decided_at       TIMESTAMPTZ
);
CREATE UNIQUE INDEX task_approval_one_standing ON task_approval (task_id) WHERE status IN ('PENDING', 'APPROVED');

-- Filings, evidence, and the reasons for decisions.
CREATE TABLE task_record (
    record_id   UUID PRIMARY KEY,
    task_id     UUID NOT NULL REFERENCES task,
    kind        TEXT NOT NULL,
    destination TEXT,
    reference   TEXT,
    note        TEXT,
    occurred_at TIMESTAMPTZ NOT NULL,
    recorded_by UUID NOT NULL
);
CREATE INDEX task_record_by_task ON task_record (task_id, record_id);
