package main

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/munjigi/munjigi/internal/app/demo"
)

type demoCommand struct {
	Once        bool     `help:"Exit after the steps instead of serving the console."`
	Instruction []string `arg:"" optional:"" help:"An instruction of your own, about one of the sample workers."`
}

func (demoCommand) Help() string {
	return `It needs no set-up, and keeps nothing.

Examples:

	munjigi demo
	munjigi demo --once "마리아 산토스한테 금요일까지 여권 사본 받아줘"`
}

func (c demoCommand) Run(ctx context.Context, std streams) error {
	return demo.Run(ctx, demo.Options{
		Instruction: cmp.Or(strings.Join(c.Instruction, " "), demo.Instruction),
		Once:        c.Once, Environ: os.Environ(), Out: std.Out, Log: std.Err,
	})
}
