package db

// SkipLocked ends a SELECT, a nested one too, that takes only the rows which no
// other transaction holds. On SQLite no other transaction holds any.
func (t *Tx) SkipLocked() string {
	if t.dialect.postgres {
		return " FOR UPDATE SKIP LOCKED"
	}
	return ""
}
