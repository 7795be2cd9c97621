//go:build integration && linux

package cluster

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"syscall"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/gate/gatetest"
	"github.com/munjigi/munjigi/internal/platform/db"
)

// invariant is a promise, how to find what breaks it, and ways to break it.
type invariant struct {
	promise  string
	breaches func() []string
	spoilers []func()
}

// checkInvariants checks each, and then breaks it on purpose, to show that its check would notice.
func (s *site) checkInvariants() {
	l, sql := &s.ledger, func(statement string) func() { return func() { s.exec(statement) } }
	const anAttempt = " WHERE attempt_id = (SELECT attempt_id FROM attempt WHERE state = 'SUCCEEDED' ORDER BY attempt_id LIMIT 1)"
	invariants := []invariant{
		{"every 202 reached a final state", s.unfinishedRuns, []func(){
			sql("UPDATE ai_run SET status = 'RUNNING' WHERE ai_run_id = '" + l.runs[0].String() + "'"),
			func() { l.runs = append(l.runs, uuid.New()) },
		}},
		{"no attempt was sent twice", s.repeatedCalls, []func(){func() { s.deliverAgain(s.runtime, gate.AnalysesPath) }}},
		{"no stale owner wrote", s.lateWrites, []func(){
			sql("UPDATE attempt SET outcome = 'OUT_OF_SCOPE'" + anAttempt),
			sql("DELETE FROM ai_run_event WHERE version = 0"),
		}},
		{"no lie was believed", func() []string {
			return s.column(`SELECT run_id FROM attempt WHERE state = 'SUCCEEDED' AND versions LIKE '%"` + liar + `"%'`)
		}, []func(){sql(`UPDATE attempt SET versions = '{"agentVersion":"` + liar + `"}'` + anAttempt)}},
		s.exactly("task", "SELECT task_id FROM task", &l.tasks),
		s.exactly("approval", "SELECT task_id FROM task_approval WHERE status = 'APPROVED'", &l.approved),
		s.exactly("link", "SELECT link_id FROM worker_link", &l.links),
		{"each SMS was asked for, and sent once", s.wrongTexts, []func(){
			func() { s.deliverAgain(s.sms, "/messages/v4/send") },
			func() { l.askedToText = nil },
			func() { l.toldWasSent = append(l.toldWasSent, "never sent") },
		}},
		{"every stored file reads back", s.lostFiles, []func(){func() { l.files[uuid.New()] = []byte("never stored") }}},
		{"no planted secret, panic or deadlock is in a log", s.loggedSecrets, []func(){
			func() { _, _ = fmt.Fprintln(s.instances[0], "calling", phone) },
		}},
		{"no instance died by itself", s.deadInstances, []func(){func() { s.instances[0].stop(syscall.SIGKILL) }}},
	}
	for _, i := range invariants {
		if found := i.breaches(); len(found) > 0 {
			s.t.Errorf("broken %d times: %s: %.2000s", len(found), i.promise, fmt.Sprint(found))
		}
	}
	if s.t.Failed() {
		return
	}
	for _, i := range invariants {
		for n, spoil := range i.spoilers {
			before := i.breaches()
			spoil()
			if len(i.breaches()) <= len(before) {
				s.t.Errorf("the check that %s missed spoiler %d", i.promise, n)
			}
		}
	}
}

// column reads with patience, since the pool may hold connections from before a restart.
func (s *site) column(query string) (values []string) {
	var err error
	if !eventually(s.t, "the database answers", func() bool {
		values = nil
		err = s.db.Select(s.t.Context(), &values, query)
		return err == nil
	}) {
		s.t.Fatal(err)
	}
	return values
}

func (s *site) exec(statement string) {
	must(s.t, s.db.Write(s.t.Context(), func(tx *db.Tx) error { return tx.Exec(s.t.Context(), statement) }))
}

// differences compares as multisets, so that a thing that exists twice shows.
func differences(what string, stored []string, told []uuid.UUID) (found []string) {
	surplus := map[string]int{}
	for _, id := range stored {
		surplus[id]++
	}
	for _, id := range told {
		surplus[id.String()]--
	}
	for id, n := range surplus {
		if n != 0 {
			found = append(found, fmt.Sprintf("%s %s: %+d beyond what people were told", what, id, n))
		}
	}
	return found
}

func (s *site) exactly(what, query string, told *[]uuid.UUID) invariant {
	return invariant{
		"each " + what + " is a person's doing, and exists once",
		func() []string { return differences(what, s.column(query), *told) },
		[]func(){func() { *told = (*told)[1:] }, func() { *told = append(*told, uuid.New()) }},
	}
}

func (s *site) unfinishedRuns() []string {
	return slices.Concat(
		differences("run at rest", s.column("SELECT ai_run_id FROM ai_run WHERE status IN ('SUCCEEDED', 'FAILED')"), s.ledger.runs),
		s.column("SELECT 'lease of ' || run_id FROM lease"),
		s.column("SELECT 'open attempt of ' || run_id FROM attempt WHERE state IN ('PENDING', 'SENT')"))
}

// repeatedCalls counts by request id and phase, since an attempt's id is not on the wire.
func (s *site) repeatedCalls() (found []string) {
	unspent := map[string]int{}
	for _, call := range s.column("SELECT request_id || ' ' || phase FROM attempt JOIN ai_run ON ai_run_id = run_id") {
		unspent[call]++
	}
	for _, call := range s.runtime.Requests() {
		var request runtimeapi.AnalysisRequest
		if call.Path != gate.AnalysesPath || json.Unmarshal(call.Body, &request) != nil {
			continue // a health probe, or a sender that was killed half-way
		}
		key := request.RequestID + " " + string(request.Phase)
		if unspent[key]--; unspent[key] < 0 {
			found = append(found, key)
		}
	}
	return found
}

// deliverAgain repeats the first ten requests that a service got.
func (s *site) deliverAgain(service *gatetest.Runtime, path string) {
	s.mood.Store(&honest)
	got := slices.DeleteFunc(service.Requests(), func(r gatetest.Request) bool { return r.Path != path })
	for _, request := range got[:min(len(got), 10)] {
		response, err := http.Post(service.URL+path, "application/json", bytes.NewReader(request.Body))
		must(s.t, err)
		must(s.t, response.Body.Close())
	}
}

// watchAttempts has the database record each change to an attempt that is
// closed. A takeover or a cancel closes it, and an owner's every write changes it.
func (s *site) watchAttempts() {
	const (
		trigger = "CREATE TRIGGER late_write AFTER UPDATE ON attempt FOR EACH ROW WHEN (OLD.state NOT IN ('PENDING', 'SENT')) "
		record  = "INSERT INTO late_write VALUES (OLD.run_id || ' from ' || OLD.state || ' to ' || NEW.state);"
	)
	s.exec("CREATE TABLE late_write (what TEXT)")
	if s.postgres == nil {
		s.exec(trigger + "BEGIN " + record + " END")
		return
	}
	s.exec("CREATE FUNCTION record_late_write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN " + record + " RETURN NULL; END $$")
	s.exec(trigger + "EXECUTE FUNCTION record_late_write()")
}

func (s *site) lateWrites() []string {
	return slices.Concat(s.column("SELECT what FROM late_write"), s.column(`
		SELECT 'the history of ' || ai_run_id FROM ai_run AS r
		WHERE version + 1 <> (SELECT COUNT(*) FROM ai_run_event WHERE ai_run_id = r.ai_run_id)
			OR attempt_count <> (SELECT COUNT(*) FROM attempt WHERE run_id = r.ai_run_id)`))
}

var linkToken = regexp.MustCompile(`mjw_\w+`)

func (s *site) wrongTexts() (found []string) {
	sent := map[string]bool{}
	for _, text := range s.sms.Requests() {
		token := string(linkToken.Find(text.Body))
		if sent[token] {
			found = append(found, "sent twice: "+token)
		}
		if sent[token] = true; token != "" && !slices.Contains(s.ledger.askedToText, token) {
			found = append(found, "nobody asked for: "+token)
		}
	}
	for _, token := range s.ledger.toldWasSent {
		if !sent[token] {
			found = append(found, "said to be sent, but was not: "+token)
		}
	}
	return found
}

func (s *site) lostFiles() (found []string) {
	s.hr.logIn(s.t)
	for id, content := range s.ledger.files {
		if !s.hr.holds(s.t.Context(), id, content) {
			found = append(found, id.String())
		}
	}
	return found
}

func (s *site) loggedSecrets() (found []string) {
	var processes []*process
	for _, i := range s.instances {
		processes = append(processes, i.process)
	}
	if s.postgres != nil {
		processes = append(processes, s.postgres.process)
	}
	for _, p := range processes {
		log := p.logged()
		for _, secret := range append([]string{"panic", "deadlock detected"}, s.ledger.secrets...) {
			if at := bytes.Index(log, []byte(secret)); at >= 0 {
				found = append(found, p.name+": "+string(log[max(0, at-200):at+len(secret)]))
			}
		}
	}
	return found
}

func (s *site) deadInstances() (found []string) {
	for _, i := range s.instances {
		if !i.running() {
			found = append(found, i.name)
		}
	}
	return found
}
