package main

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/munjigi/munjigi/internal/app"
)

type serveCommand struct{}

func (serveCommand) Help() string {
	return `Settings come from the environment; docs/configuration.md lists them.

Examples:

	munjigi admin create-company --name 한빛정밀 --email hr@example.com
	munjigi serve
	MUNJIGI_LISTEN=:8080 MUNJIGI_PUBLIC_URL=https://hr.example.com munjigi serve`
}

func (serveCommand) Run(ctx context.Context, std streams) error {
	settings, err := app.LoadSettings(os.Environ())
	if err != nil {
		return err
	}
	listener, err := settings.Bind()
	if err != nil {
		return err
	}
	server, err := app.Open(ctx, settings, newLogger(std, settings), nil)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	return errors.Join(server.Serve(ctx, listener), server.Close())
}

func newLogger(std streams, settings app.Settings) *slog.Logger {
	return slog.New(slog.NewJSONHandler(std.Err, &slog.HandlerOptions{Level: settings.LogLevel}))
}
