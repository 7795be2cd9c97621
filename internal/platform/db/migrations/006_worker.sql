-- A counter is the sum of its rows; see package tally.
CREATE TABLE tally (
    tally_id   UUID PRIMARY KEY,
    company_id UUID NOT NULL,
    tally_key  TEXT COLLATE "C" NOT NULL,
    total      BIGINT NOT NULL
);
CREATE INDEX tally_by_key ON tally (company_id, tally_key, total);

CREATE TABLE worker (
    worker_id                    UUID PRIMARY KEY,
    company_id                   UUID NOT NULL,
    display_name                 TEXT NOT NULL,
    name_key                     TEXT COLLATE "C" NOT NULL,
    nationality_code             TEXT NOT NULL,
    preferred_language           TEXT NOT NULL,
    visa_type                    TEXT,
    work_status                  TEXT NOT NULL,
    stay_expiry_date             TEXT COLLATE "C",
    contract_start_date          TEXT COLLATE "C",
    contract_end_date            TEXT COLLATE "C",
    employment_permit_end_date   TEXT COLLATE "C",
    employment_activity_end_date TEXT COLLATE "C",
    -- Unarchived and ACTIVE or ON_LEAVE: the workers who have deadlines.
    employed                     BOOLEAN NOT NULL,
    archived_at                  TIMESTAMPTZ,
    archived_by                  UUID,
    archive_reason               TEXT,
    created_at                   TIMESTAMPTZ NOT NULL,
    updated_at                   TIMESTAMPTZ NOT NULL,
    version                      BIGINT NOT NULL
);
CREATE INDEX worker_by_company ON worker (company_id, worker_id) WHERE archived_at IS NULL;
CREATE INDEX worker_by_status ON worker (company_id, work_status, worker_id) WHERE archived_at IS NULL;
CREATE INDEX worker_by_language ON worker (company_id, preferred_language, worker_id) WHERE archived_at IS NULL;
CREATE INDEX worker_by_name ON worker (company_id, name_key);

-- The search terms of each unarchived worker's name.
CREATE TABLE worker_term (
    company_id UUID NOT NULL,
    term       TEXT COLLATE "C" NOT NULL,
    worker_id  UUID NOT NULL,
    PRIMARY KEY (company_id, term, worker_id)
);
