-- One reading of a passport or a residence card, by the runtime or by hand.
CREATE TABLE ocr_run (
    ocr_run_id          UUID PRIMARY KEY,
    company_id          UUID NOT NULL,
    worker_document_id  UUID NOT NULL REFERENCES worker_document,
    worker_id           UUID NOT NULL,
    file_id             UUID, -- the document's, when the run was made
    document_type       TEXT NOT NULL,
    source              TEXT NOT NULL,
    status              TEXT NOT NULL,
    matched_template_id BIGINT,
    document_side       TEXT,
    sealed_result       BYTEA,
    sealed_review       BYTEA, -- HR's corrections and reason
    error_code          TEXT,
    reviewed_by         UUID,
    created_at          TIMESTAMPTZ NOT NULL,
    started_at          TIMESTAMPTZ,
    completed_at        TIMESTAMPTZ,
    reviewed_at         TIMESTAMPTZ,
    expiry_applied_at   TIMESTAMPTZ,
    updated_at          TIMESTAMPTZ NOT NULL,
    version             BIGINT NOT NULL
);
CREATE INDEX ocr_run_by_document ON ocr_run (worker_document_id, ocr_run_id);
CREATE INDEX ocr_run_approved ON ocr_run (worker_id, ocr_run_id) WHERE status = 'APPROVED';
