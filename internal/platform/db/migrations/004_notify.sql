CREATE TABLE notification (
    notification_id UUID PRIMARY KEY,
    company_id      UUID NOT NULL REFERENCES company,
    once_key        TEXT NOT NULL,
    topic           TEXT NOT NULL,
    target_type     TEXT NOT NULL,
    target_id       UUID NOT NULL,
    title           TEXT NOT NULL,
    occurred_at     TIMESTAMPTZ NOT NULL,
    UNIQUE (company_id, once_key)
);
CREATE INDEX notification_by_company ON notification (company_id, notification_id, topic);

CREATE TABLE notification_read (
    notification_id UUID NOT NULL REFERENCES notification ON DELETE CASCADE,
    user_id         UUID NOT NULL REFERENCES member,
    PRIMARY KEY (notification_id, user_id)
);

-- The topics that a member has switched off.
CREATE TABLE notification_mute (
    user_id UUID NOT NULL REFERENCES member,
    topic   TEXT NOT NULL,
    PRIMARY KEY (user_id, topic)
);
