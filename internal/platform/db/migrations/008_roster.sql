-- The uploaded file is never stored, only its cells without the sensitive ones.
CREATE TABLE roster_import (
    import_id  UUID PRIMARY KEY,
    company_id UUID NOT NULL,
    status     TEXT NOT NULL,
    layout     TEXT NOT NULL,
    date_order TEXT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL,
    version    BIGINT NOT NULL
);

-- An import's rows, as many in each as one short transaction can commit. They
-- are written before their import, so they expire by themselves.
CREATE TABLE roster_batch (
    import_id  UUID NOT NULL,
    position   BIGINT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL,
    counts     TEXT NOT NULL,
    content    TEXT NOT NULL,
    PRIMARY KEY (import_id, position)
);

-- The one step that a company's imports are taking, and how far it has come.
CREATE TABLE roster_lease (
    company_id UUID PRIMARY KEY,
    lease_id   UUID NOT NULL,
    import_id  UUID NOT NULL,
    step       TEXT NOT NULL,
    done_rows  BIGINT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);
