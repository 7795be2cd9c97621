package db

import (
	"context"
	"database/sql/driver"
	"errors"

	"modernc.org/sqlite"
)

// maxCachedStatements bounds a connection's cache; IN lists make new texts.
const maxCachedStatements = 256

// cachingConnector keeps SQLite's prepared statements, River's too. The driver
// would otherwise parse each one anew, which costs more than running it.
type cachingConnector struct{ driver.Connector }

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.SessionResetter
	driver.Validator
	RegisterRollbackHook(sqlite.RollbackHookFn)
}

type sqliteStmt interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func (c cachingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	caching := &cachingConn{sqliteConn: conn.(sqliteConn), idle: map[string]sqliteStmt{}}
	caching.RegisterRollbackHook(func() { caching.rolledBack = true })
	return caching, nil
}

// cachingConn has no Exec or Query, so database/sql prepares and closes every
// statement. One that is in use is out of the cache, and so never shared.
type cachingConn struct {
	sqliteConn
	idle map[string]sqliteStmt
	// SQLite rolls back by itself when the disk is full. Whatever the caller ran
	// next would commit alone, so it is refused until the connection is reused.
	rolledBack bool
}

var errRolledBack = errors.New("the transaction was rolled back")

func (c *cachingConn) ResetSession(ctx context.Context) error {
	c.rolledBack = false
	return c.sqliteConn.ResetSession(ctx)
}

func (c *cachingConn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	if c.rolledBack {
		return nil, errRolledBack
	}
	if stmt, ok := c.idle[query]; ok {
		delete(c.idle, query)
		return borrowedStmt{stmt, c, query}, nil
	}
	stmt, err := c.sqliteConn.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return borrowedStmt{stmt.(sqliteStmt), c, query}, nil
}

func (c *cachingConn) Close() error {
	return errors.Join(c.evict(), c.sqliteConn.Close())
}

func (c *cachingConn) evict() error {
	var err error
	for _, stmt := range c.idle {
		err = errors.Join(err, stmt.Close())
	}
	clear(c.idle)
	return err
}

type borrowedStmt struct {
	sqliteStmt
	conn  *cachingConn
	query string
}

func (s borrowedStmt) Close() error {
	if _, twin := s.conn.idle[s.query]; twin {
		return s.sqliteStmt.Close()
	}
	var err error
	if len(s.conn.idle) == maxCachedStatements {
		err = s.conn.evict()
	}
	s.conn.idle[s.query] = s.sqliteStmt
	return err
}
