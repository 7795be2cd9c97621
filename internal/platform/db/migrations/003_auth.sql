CREATE TABLE company (
    company_id UUID PRIMARY KEY,
    name       TEXT NOT NULL,
    created_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE company_settings (
    company_id            UUID PRIMARY KEY REFERENCES company,
    approval_policy       TEXT NOT NULL,
    link_expiry_hours     BIGINT NOT NULL,
    evidence_rules        TEXT NOT NULL,
    file_retention_days   BIGINT NOT NULL,
    ai_log_retention_days BIGINT NOT NULL,
    audit_visibility      TEXT NOT NULL,
    version               BIGINT NOT NULL
);

CREATE TABLE member (
    user_id             UUID PRIMARY KEY,
    company_id          UUID NOT NULL REFERENCES company,
    email               TEXT NOT NULL UNIQUE,
    display_name        TEXT NOT NULL,
    phone               TEXT,
    role                TEXT NOT NULL,
    active              BOOLEAN NOT NULL,
    password_hash       TEXT NOT NULL,
    password_changed_at TIMESTAMPTZ NOT NULL,
    failed_logins       BIGINT NOT NULL,
    locked_until        TIMESTAMPTZ,
    reset_hash          TEXT UNIQUE,
    reset_requested_at  TIMESTAMPTZ,
    last_login_at       TIMESTAMPTZ,
    last_login_device   TEXT,
    created_at          TIMESTAMPTZ NOT NULL,
    version             BIGINT NOT NULL
);
CREATE INDEX member_by_company ON member (company_id, user_id);

-- One login. Its tokens work only while the row exists.
CREATE TABLE login_session (
    session_id UUID PRIMARY KEY,
    user_id    UUID NOT NULL REFERENCES member,
    generation BIGINT NOT NULL, -- of the one refresh token that is still unused
    device     TEXT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX login_session_by_member ON login_session (user_id);

-- What an address without a login has used of a route's rate limit.
CREATE TABLE allowance (
    caller_hash BYTEA PRIMARY KEY,
    full_at     BIGINT NOT NULL -- when it has refilled, in Unix nanoseconds
);
CREATE INDEX allowance_by_refill ON allowance (full_at);
