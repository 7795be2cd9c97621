-- Derived from workers, tasks, passports and stay verifications; see package deadline.
CREATE TABLE deadline (
    worker_id       UUID NOT NULL,
    kind            TEXT COLLATE "C" NOT NULL,
    company_id      UUID NOT NULL,
    lane            TEXT NOT NULL,
    due_date        TEXT COLLATE "C" NOT NULL, -- empty, like expiry_date, for a worker who lacks a date
    expiry_date     TEXT COLLATE "C" NOT NULL,
    set_by_hr       BOOLEAN NOT NULL,
    task_id         UUID NOT NULL,             -- zero for none
    passport_expiry TEXT NOT NULL,
    PRIMARY KEY (worker_id, kind)
);
CREATE INDEX deadline_by_due ON deadline (company_id, lane, due_date, worker_id, kind);
CREATE INDEX deadline_by_expiry ON deadline (company_id, expiry_date, worker_id, kind) WHERE kind NOT IN ('PASSPORT_EXPIRY', 'CHANGE_REPORT');

CREATE TABLE stay_verification (
    stay_verification_id          UUID PRIMARY KEY,
    company_id                    UUID NOT NULL,
    worker_id                     UUID NOT NULL REFERENCES worker,
    source_stay_expiry_date       TEXT NOT NULL,
    status                        TEXT NOT NULL,
    status_checked_at             TIMESTAMPTZ,
    extension_applied_at          TEXT,
    extension_receipt_document_id UUID REFERENCES worker_document,
    approval_result_document_id   UUID REFERENCES worker_document,
    new_stay_expiry_date          TEXT,
    official_consultation_note    TEXT,
    employment_end_confirmed_at   TIMESTAMPTZ,
    recheck_date                  TEXT COLLATE "C",
    version                       BIGINT NOT NULL,
    UNIQUE (worker_id, source_stay_expiry_date)
);
CREATE INDEX stay_verification_by_company ON stay_verification (company_id, stay_verification_id);
CREATE INDEX stay_verification_by_status ON stay_verification (company_id, status, stay_verification_id);
