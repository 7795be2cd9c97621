package db

import (
	"context"
	"database/sql/driver"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// pipelineConnector saves PostgreSQL round trips, which cost more than small
// statements do. BEGIN and every statement from Tx.Queue travel together with
// the next one whose answer is needed, or with COMMIT.
type pipelineConnector struct{ driver.Connector }

type pipelineConn struct {
	*stdlib.Conn
	unsent *pgx.Batch
}

// queuedKey marks the context of a statement whose answer is not needed.
type queuedKey struct{}

func (c pipelineConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &pipelineConn{Conn: conn.(*stdlib.Conn), unsent: &pgx.Batch{}}, nil
}

func (c *pipelineConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	if options != (driver.TxOptions{}) {
		return c.Conn.BeginTx(ctx, options)
	}
	c.unsent.Queue("BEGIN")
	return c, nil
}

func (c *pipelineConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	queued := ctx.Value(queuedKey{}) != nil
	// A text without arguments may hold several statements, which a batch cannot.
	if !queued && (c.unsent.Len() == 0 || len(args) == 0) {
		if _, err := c.flush(ctx); err != nil {
			return nil, err
		}
		return c.Conn.ExecContext(ctx, query, args)
	}
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg.Value
	}
	c.unsent.Queue(query, values...)
	if queued {
		return driver.ResultNoRows, nil
	}
	tag, err := c.flush(ctx)
	return driver.RowsAffected(tag.RowsAffected()), err
}

func (c *pipelineConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	if _, err := c.flush(ctx); err != nil {
		return nil, err
	}
	return c.Conn.QueryContext(ctx, query, args)
}

func (c *pipelineConn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	if _, err := c.flush(ctx); err != nil {
		return nil, err
	}
	return c.Conn.PrepareContext(ctx, query)
}

// flush returns the last statement's tag. A batch can fail before its BEGIN or
// its queued statements have run, so that whatever followed would commit without
// them: then the connection is closed.
func (c *pipelineConn) flush(ctx context.Context) (last pgconn.CommandTag, err error) {
	batch, conn := c.unsent, c.Conn.Conn()
	if batch.Len() == 0 {
		return last, nil
	}
	c.unsent = &pgx.Batch{}
	batch.QueuedQueries[batch.Len()-1].Exec(func(tag pgconn.CommandTag) error {
		last = tag
		return nil
	})
	if err = conn.SendBatch(ctx, batch).Close(); err != nil && conn.PgConn().TxStatus() != 'E' {
		_ = conn.Close(ctx)
	}
	return last, err
}

func (c *pipelineConn) Commit() error {
	c.unsent.Queue("COMMIT")
	tag, err := c.flush(context.Background())
	if err == nil && tag.String() != "COMMIT" {
		err = pgx.ErrTxCommitRollback
	}
	if err != nil {
		return errors.Join(err, c.Rollback())
	}
	return nil
}

func (c *pipelineConn) Rollback() error {
	c.unsent = &pgx.Batch{}
	conn := c.Conn.Conn()
	if conn.IsClosed() || conn.PgConn().TxStatus() == 'I' {
		return nil
	}
	_, err := conn.Exec(context.Background(), "ROLLBACK")
	return err
}
