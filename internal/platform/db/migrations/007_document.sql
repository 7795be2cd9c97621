-- The bytes are in the blob store, under the file's id and sealed with its key.
CREATE TABLE stored_file (
    file_id     UUID PRIMARY KEY,
    company_id  UUID NOT NULL,
    worker_id   UUID,
    task_id     UUID,
    purpose     TEXT NOT NULL,
    mime_type   TEXT NOT NULL,
    size        BIGINT NOT NULL,
    sealed_name BYTEA NOT NULL,
    sealed_key  BYTEA NOT NULL,
    created_at  TIMESTAMPTZ NOT NULL
);
CREATE INDEX stored_file_by_worker ON stored_file (worker_id) WHERE worker_id IS NOT NULL;
CREATE INDEX stored_file_by_task ON stored_file (task_id) WHERE task_id IS NOT NULL;

-- Blobs that are being written, or that no stored_file row came to own.
CREATE TABLE staged_file (
    file_id    UUID PRIMARY KEY,
    abandoned  BOOLEAN NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE worker_document (
    worker_document_id UUID PRIMARY KEY,
    company_id         UUID NOT NULL,
    worker_id          UUID NOT NULL REFERENCES worker,
    task_id            UUID,
    document_type      TEXT NOT NULL,
    submission_status  TEXT NOT NULL,
    source             TEXT NOT NULL,
    expiry_date        TEXT COLLATE "C",
    destination        TEXT,
    note               TEXT,
    file_id            UUID REFERENCES stored_file,
    created_at         TIMESTAMPTZ NOT NULL,
    updated_at         TIMESTAMPTZ NOT NULL,
    version            BIGINT NOT NULL
);
CREATE INDEX worker_document_by_company ON worker_document (company_id, worker_document_id);
CREATE INDEX worker_document_by_worker ON worker_document (company_id, worker_id, worker_document_id);
CREATE INDEX worker_document_by_type ON worker_document (company_id, document_type, worker_document_id);
CREATE INDEX worker_document_by_status ON worker_document (company_id, submission_status, worker_document_id);
CREATE INDEX worker_document_by_task ON worker_document (company_id, task_id, worker_document_id) WHERE task_id IS NOT NULL;
CREATE INDEX worker_document_by_file ON worker_document (file_id) WHERE file_id IS NOT NULL;
CREATE INDEX worker_document_by_expiry ON worker_document (company_id, expiry_date) WHERE expiry_date IS NOT NULL;

-- The PDF that an HWP or HWPX file was converted to.
CREATE TABLE file_preview (
    file_id    UUID PRIMARY KEY REFERENCES stored_file ON DELETE CASCADE,
    preview_id UUID NOT NULL REFERENCES stored_file ON DELETE CASCADE
);
CREATE INDEX file_preview_by_preview ON file_preview (preview_id);
