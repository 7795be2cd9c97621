package airun

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/hr/actor"
	"github.com/munjigi/munjigi/internal/hr/fault"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// ErrTooManyStreams is what a member's third stream of one run gets.
var ErrTooManyStreams = fault.New(fault.TooManyRequests, "AI_RUN_SSE_CONNECTION_LIMIT", "이 요청을 보고 있는 창이 너무 많습니다. 다른 창을 닫아 주세요.")

const maxStreams = 2

// Event is a run as it stood at one version.
type Event struct {
	RunID        uuid.UUID `db:"ai_run_id"`
	Version      int       `db:"version"`
	Status       Status    `db:"status"`
	Outcome      *Outcome  `db:"outcome"`
	AttemptCount int       `db:"attempt_count"`
	OccurredAt   time.Time `db:"occurred_at"`
}

func (r *Run) event() Event {
	return Event{RunID: r.ID, Version: r.Version, Status: r.Status, Outcome: r.Outcome, AttemptCount: r.AttemptCount, OccurredAt: r.UpdatedAt}
}

// Type names the step.
func (e Event) Type() string {
	switch {
	case e.Status == Queued:
		return "RUN_QUEUED"
	case e.Status == Running && e.AttemptCount == 1:
		return "RUN_STARTED"
	case e.Status == Running:
		return "SLOT_CHECKING"
	case e.Status == Failed:
		return "FAILED"
	case *e.Outcome == OutOfScope:
		return "COMPLETED"
	}
	return string(*e.Outcome)
}

// Stream follows one run's events, whichever instance drives it.
type Stream struct {
	// Changed receives when Next may have more.
	Changed chan struct{}

	service *Service
	run     uuid.UUID
	member  uuid.UUID
	after   int
}

// Watch follows a run from the version after the given one; -1 is the start.
// The faults are ErrNotFound and ErrTooManyStreams. Close the stream when done.
func (s *Service) Watch(ctx context.Context, by actor.Actor, id uuid.UUID, after int) (*Stream, error) {
	var versions []int
	if err := s.db.Select(ctx, &versions, "SELECT version FROM ai_run WHERE company_id = ? AND ai_run_id = ?", by.Company, id); err != nil {
		return nil, err
	}
	if len(versions) == 0 {
		return nil, ErrNotFound
	}
	stream := &Stream{Changed: make(chan struct{}, 1), service: s, run: id, member: by.ID, after: min(after, versions[0])}
	return stream, s.watchers.add(stream, versions[0])
}

// Next returns the events since the last call, and whether the run is at rest.
// It leaves out a resting event that a later one has superseded, since a
// reader would stop there.
func (st *Stream) Next(ctx context.Context) (events []Event, atRest bool, err error) {
	err = st.service.db.Select(ctx, &events,
		"SELECT "+db.Columns[Event]()+" FROM ai_run_event WHERE ai_run_id = ? AND version >= ? ORDER BY version", st.run, st.after)
	if err != nil || len(events) == 0 {
		return nil, false, err
	}
	latest, seen := events[len(events)-1], st.after
	st.after = latest.Version
	return slices.DeleteFunc(events, func(e Event) bool {
		return e.Version <= seen || e.Status.AtRest() && e.Version < latest.Version
	}), latest.Status.AtRest(), nil
}

// Close ends the stream.
func (st *Stream) Close() { st.service.watchers.remove(st) }

// watchers are this process's open streams, by run.
type watchers struct {
	mu    sync.Mutex
	byRun map[uuid.UUID]*watched
}

type watched struct {
	streams []*Stream
	version int // the latest that the streams were told of
}

func newWatchers() *watchers { return &watchers{byRun: map[uuid.UUID]*watched{}} }

func (w *watchers) add(stream *Stream, version int) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	run := w.byRun[stream.run]
	if run == nil {
		run = &watched{version: version}
		w.byRun[stream.run] = run
	}
	own := slices.DeleteFunc(slices.Clone(run.streams), func(s *Stream) bool { return s.member != stream.member })
	if len(own) == maxStreams {
		return ErrTooManyStreams
	}
	run.streams = append(run.streams, stream)
	return nil
}

func (w *watchers) remove(stream *Stream) {
	w.mu.Lock()
	defer w.mu.Unlock()
	run := w.byRun[stream.run]
	run.streams = slices.DeleteFunc(run.streams, func(s *Stream) bool { return s == stream })
	if len(run.streams) == 0 {
		delete(w.byRun, stream.run)
	}
}

// wake tells a run's streams of a version, unless they have been told.
func (w *watchers) wake(id uuid.UUID, version int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	run := w.byRun[id]
	if run == nil || run.version >= version {
		return
	}
	run.version = version
	for _, stream := range run.streams {
		select {
		case stream.Changed <- struct{}{}:
		default:
		}
	}
}

// wakeChanged finds what other instances did to the watched runs, in a few
// queries however many streams are open.
func (s *Service) wakeChanged(ctx context.Context) error {
	s.watchers.mu.Lock()
	ids := slices.Collect(maps.Keys(s.watchers.byRun))
	s.watchers.mu.Unlock()
	for some := range slices.Chunk(ids, 500) {
		var runs []Event
		err := s.db.Select(ctx, &runs, "SELECT ai_run_id, version FROM ai_run WHERE ai_run_id IN ("+db.Marks(len(some))+")", db.Args(some)...)
		if err != nil {
			return err
		}
		for _, run := range runs {
			s.watchers.wake(run.RunID, run.Version)
		}
	}
	return nil
}
