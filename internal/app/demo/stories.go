package demo

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/munjigi/munjigi/internal/app"
	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/notify"
	"github.com/munjigi/munjigi/internal/hr/ocr"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/worker"
	"github.com/munjigi/munjigi/internal/hr/workerlink"
	"github.com/munjigi/munjigi/internal/phrasebook"
)

// fillOffice gives the console something to show on every page, and returns a
// working link of a worker. Its workers are its own, so the sample workers
// stay free for any instruction.
func (p *person) fillOffice(ctx context.Context, server *app.App) (link string, err error) {
	samples, err := readWorkers("demo/casework.json")
	if err != nil {
		return "", err
	}
	for _, sample := range samples {
		o := &office{App: server, ctx: ctx, hr: p.actor, today: p.today}
		o.do(func() error {
			id, err := p.hire(ctx, sample)
			if err == nil {
				o.worker, err = server.Workers.Get(ctx, p.actor, id)
			}
			return err
		})
		if stories[sample.Story](o); o.err != nil {
			return "", fmt.Errorf("story %s: %w", sample.Story, o.err)
		}
		if sample.Story == "asked" {
			link = o.link.URL
		}
	}
	return link, p.readOldNews(ctx, server)
}

// readOldNews leaves unread only the latest notification of each task that waits
// for HR, as in an office that has kept up with them.
func (p *person) readOldNews(ctx context.Context, server *app.App) error {
	if err := server.Overview.Remind(ctx); err != nil {
		return err
	}
	const all = 1000
	page, err := server.Notify.List(ctx, p.actor, true, uuid.Nil, all)
	if err != nil {
		return err
	}
	seen := map[uuid.UUID]bool{}
	for _, n := range page.Items {
		if n.TargetType == notify.Task && !seen[n.TargetID] {
			seen[n.TargetID] = true
			t, err := task.Find(ctx, server.DB, p.actor.Company, n.TargetID)
			if err != nil {
				return err
			}
			if t.UnreadResponse || t.Status == task.ReadyForReview {
				continue
			}
		}
		if err := server.Notify.MarkRead(ctx, p.actor, n.ID); err != nil {
			return err
		}
	}
	return nil
}

// stories each leave a worker's case in another state.
var stories = map[string]func(*office){
	"renewed": func(o *office) {
		o.complete(o.renewUntilFiled(), worker.StayExpiry, task.Evidence{Kind: task.OfficialResult, Note: "체류기간 연장 허가를 확인했습니다."})
	},
	"filed": func(o *office) { o.renewUntilFiled() },
	"drafted": func(o *office) {
		o.shelve(document.Contract, document.Permit)
		o.typeIn(document.Passport, ocr.Values{
			"passport_number": "X0000001", ocr.Surname: "SANTOSO", ocr.GivenNames: "BUDI", "nationality": "INDONESIA", "sex": "M",
			"date_of_birth": "1996-07-21", "passport_expiry_date": o.inDays(1500),
		})
		o.typeIn(document.ARC, ocr.Values{"alien_registration_number": "960721-5000000", "visa_type": "E-9"})
		contract := o.open("WF-STY-001", nil)[0]
		o.draft(contract, map[string]string{
			"wage": "2500000", "working_hours": "40", "job_description": "금속 부품 가공", "work_location": "1공장", "lodging": "회사 기숙사", "contract_period": "12개월",
		})
		o.request(contract)
	},
	"sent_papers": func(o *office) {
		o.read(o.scan(document.Passport, "passport.jpg"))
		o.askFor(phrasebook.SendARC, nil, document.ARC)
		o.reply(workerlink.DocumentSubmitted, "", "arc-front.jpg", "arc-back.jpg")
	},
	"asked": func(o *office) {
		o.askFor(phrasebook.SendPassport, []task.Question{"continue_employment"}, document.Passport)
	},
	"puzzled": func(o *office) {
		notice := o.open("WF-INS-001", map[string]string{"effective_at": o.inDays(3), "work_action": "야간조로 변경", "work_location": "2공장"})[0]
		o.ask(notice, task.Wording{Language: o.worker.Language, Text: "3일 뒤부터 2공장에서 밤에 일해요. 저녁 8시까지 오세요."})
		o.reply(workerlink.NotUnderstood, "")
		o.reply(workerlink.Question, "버스 있어요? 몇 시예요?")
	},
	"rejected": func(o *office) {
		certificate := o.open("WF-ADM-001", map[string]string{"document_type": "재직증명서", "due_at": o.inDays(5)})[0]
		o.request(certificate)
		o.on(certificate, func(t task.Detail) error {
			_, _, err := o.Tasks.Reject(o.ctx, o.hr, t.ID, t.Version, "제출할 곳을 메모에 적어 주세요.")
			return err
		})
	},
	"cancelled": func(o *office) {
		o.on(o.open("WF-DOC-001", map[string]string{"document_type": "체류지 입증 서류"})[0], func(t task.Detail) error {
			_, err := o.Tasks.Cancel(o.ctx, o.hr, t.ID, t.Version, "사무실에서 직접 받았습니다.")
			return err
		})
	},
}

func (o *office) inDays(days int) string { return string(o.today.AddDays(days)) }

// renewUntilFiled returns the last step of a renewal, which waits for the office's answer.
func (o *office) renewUntilFiled() uuid.UUID {
	o.shelve(document.Passport, document.ARC, document.Contract, document.Permit)
	steps := o.open("WF-STY-001", nil)
	o.approve(steps[0])
	o.complete(steps[0], worker.ContractEnd, task.Evidence{Kind: task.Confirmation, Note: "서명한 계약서를 보관했습니다."})
	o.file(steps[1], "고용센터")
	o.complete(steps[1], worker.PermitEnd, task.Evidence{Kind: task.OfficialResult, Note: "연장 확인서를 받았습니다."})
	o.file(steps[2], "출입국·외국인관서")
	return steps[2]
}

func (o *office) askFor(request phrasebook.Phrase, questions []task.Question, kind document.Type) {
	id := o.open("WF-DOC-001", map[string]string{"document_type": kind.Label(), "due_at": o.inDays(7), "submission_channel": "근로자 링크"})[0]
	text := phrasebook.Language(o.worker.Language).Say(request)
	o.ask(id, task.Wording{Language: o.worker.Language, Text: text, DocumentTypes: []document.Type{kind}, Questions: questions})
}
