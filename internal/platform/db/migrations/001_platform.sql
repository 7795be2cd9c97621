-- The keys that this database's ciphertexts were sealed with.
CREATE TABLE seal_key (
    key_name    TEXT PRIMARY KEY,
    fingerprint BYTEA NOT NULL
);

-- Running servers. One whose row has expired or gone is taken for dead.
CREATE TABLE process (
    process_id TEXT PRIMARY KEY,
    key_names  TEXT NOT NULL DEFAULT '', -- of the keys that it seals with
    expires_at TIMESTAMPTZ NOT NULL
);
