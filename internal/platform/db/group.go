package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"
)

// maxGroup bounds how long the first writer of a group waits for its commit.
const maxGroup = 64

// groupCommit lets the writers that are waiting for SQLite's one write lock
// share a transaction, a savepoint each, and so share its fsync. There is no
// timer: a writer that finds nobody behind it commits at once.
type groupCommit struct {
	pool    *sqlx.DB
	waiting atomic.Int64
	turn    sync.Mutex
	open    *group
}

type group struct {
	tx      *sqlx.Tx
	members int
	err     error
	done    chan struct{}
}

func (g *groupCommit) commit(ctx context.Context, run func(*sqlx.Tx) error) error {
	joined, err := g.join(context.WithoutCancel(ctx), run)
	if joined == nil {
		return err
	}
	// Even a refusal waits: it may rest on rows that are not yet durable.
	<-joined.done
	return cmp.Or(joined.err, err)
}

func (g *groupCommit) join(ctx context.Context, run func(*sqlx.Tx) error) (*group, error) {
	g.waiting.Add(1)
	g.turn.Lock()
	defer g.turn.Unlock()
	g.waiting.Add(-1)

	if g.open == nil {
		tx, err := g.pool.BeginTxx(ctx, nil)
		if err != nil {
			return nil, fmt.Errorf("begin: %w", err)
		}
		g.open = &group{tx: tx, done: make(chan struct{})}
	}
	joined := g.open
	joined.members++
	defer func() {
		if joined.err != nil || joined.members == maxGroup || g.waiting.Load() == 0 {
			g.open = nil
			joined.finish()
		}
	}()
	return joined, joined.inSavepoint(ctx, run)
}

func (g *group) inSavepoint(ctx context.Context, run func(*sqlx.Tx) error) (err error) {
	if !g.control(ctx, "SAVEPOINT member") {
		return g.err
	}
	succeeded := false
	defer func() {
		if succeeded || g.control(ctx, "ROLLBACK TO member") {
			g.control(ctx, "RELEASE member")
		} else if cause, ok := errors.AsType[*sqlite.Error](err); ok {
			g.err = fmt.Errorf("the shared transaction was rolled back: %w", cause)
		}
	}()
	err = run(g.tx)
	succeeded = err == nil
	return err
}

// control fails the whole group when a savepoint is gone, as it is after a
// full disk has made SQLite roll back by itself.
func (g *group) control(ctx context.Context, statement string) bool {
	if _, err := g.tx.ExecContext(ctx, statement); err != nil {
		g.err = fmt.Errorf("%s: %w", statement, err)
	}
	return g.err == nil
}

func (g *group) finish() {
	defer close(g.done)
	if g.err != nil {
		_ = g.tx.Rollback()
	} else if err := g.tx.Commit(); err != nil {
		g.err = fmt.Errorf("commit: %w", err)
	}
}
