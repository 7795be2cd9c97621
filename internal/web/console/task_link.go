package console

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/munjigi/munjigi/internal/hr/document"
	"github.com/munjigi/munjigi/internal/hr/task"
	"github.com/munjigi/munjigi/internal/hr/workerlink"
	"github.com/munjigi/munjigi/internal/phrasebook"
)

func codesOf[Code ~string](texts []string) []Code {
	codes := []Code{}
	for _, text := range texts {
		codes = append(codes, Code(text))
	}
	return codes
}

func textsOf[Code ~string](codes []Code) []string {
	texts := []string{}
	for _, code := range codes {
		texts = append(texts, string(code))
	}
	return texts
}

// wording is what the message form starts from: the runtime's unvouched draft,
// the saved message, or the phrasebook's request for the lacking identity papers.
func (t taskView) wording() (w task.Wording, version int) {
	w.Language, w.DocumentTypes = cmp.Or(t.Worker.Language, string(phrasebook.Korean)), t.Readiness.Missing
	if m := t.Message.V; m != nil {
		w, version = m.Wording, m.Version
	}
	if guide := t.guideDraft(); guide != nil {
		w.Language, w.Text = guide.TargetLanguage, cmp.Or(orZero(guide.TranslatedText), guide.EasyKoreanText)
		if t.Message.V == nil { // the guide asks for identity papers, not for those that complete the step
			w.DocumentTypes = t.Identity.Lacking()
		}
	}
	passport, card := slices.Contains(w.DocumentTypes, document.Passport), slices.Contains(w.DocumentTypes, document.ARC)
	if w.Text == "" && t.Stage > 0 && (passport || card) {
		request := phrasebook.SendBoth
		if !card {
			request = phrasebook.SendPassport
		} else if !passport {
			request = phrasebook.SendARC
		}
		w.Text = bookFor(w.Language).Say(request)
	}
	return w, version
}

// inKorean is what a message says, if it is one of the phrasebook's requests in
// another language: HR should not approve what they cannot read.
func inKorean(w task.Wording) string {
	for _, request := range []phrasebook.Phrase{phrasebook.SendBoth, phrasebook.SendPassport, phrasebook.SendARC} {
		if korean := phrasebook.Korean.Say(request); w.Text == bookFor(w.Language).Say(request) && w.Text != korean {
			return korean
		}
	}
	return ""
}

func (t taskView) guideDraft() *task.GuideDraft { return orZero(t.Renewal.V).GuideReviewDraft }

// bookOptions offers the phrasebook's languages, and the chosen one if it is none of them.
func bookOptions(chosen string) (options []option) {
	tags := textsOf(phrasebook.Languages())
	if !slices.Contains(tags, chosen) {
		tags = append(tags, chosen)
	}
	for _, tag := range tags {
		options = append(options, option{tag, languageName(tag)})
	}
	return options
}

func questionOptions() (options []option) {
	for _, key := range slices.Sorted(maps.Keys(task.Questions)) {
		options = append(options, option{string(key), task.Questions[key].Label})
	}
	return options
}

// workerAnswer is a stored answer as HR reads it.
func workerAnswer(key, answer string) string {
	switch task.Questions[task.Question(key)].Type {
	case "BOOLEAN":
		return map[string]string{"true": "예", "false": "아니요"}[answer]
	case "MONEY":
		won, _ := strconv.Atoi(answer)
		return count(won) + "원"
	}
	return answer
}

func adoptable(r workerlink.Response) bool {
	return r.Type == workerlink.DocumentSubmitted && slices.ContainsFunc(r.Uploads, func(u workerlink.Upload) bool { return u.DocumentID == nil })
}

func saveMessage(v *visit) error {
	_, err := v.Tasks.SaveMessage(v.ctx, v.by, v.id("id"), v.number("version"), task.Wording{
		Language: v.value("language"), Text: v.value("message"),
		DocumentTypes: codesOf[document.Type](v.form["document_types"]), Questions: codesOf[task.Question](v.form["questions"]),
	})
	return v.backToTask(err, "안내문을 저장했습니다.")
}

// issueLink answers with the link itself. Only its hash is stored, so a
// redirect would have to carry the token in an address or a cookie.
func issueLink(v *visit) error {
	issued, err := v.Links.Issue(v.ctx, v.by, v.id("id"), workerlink.Issuance{Key: v.value("key"), Rotate: v.value("rotate") != ""})
	if err != nil || issued.Token == "" {
		return v.backToTask(err, "이미 만든 링크입니다. 주소를 다시 보려면 새 링크를 만들어 주세요.")
	}
	v.form.Set("token", issued.Token)
	return showHandover(v)
}

func showHandover(v *visit) error {
	t, err := v.loadTask(v.id("id"))
	if err != nil {
		return err
	}
	address := v.PublicURL + workerlink.PortalPath + v.value("token")
	code, err := qrcode.New(address, qrcode.Medium)
	if err != nil {
		return workerlink.ErrSMSMismatch // no token of ours is too long for a QR code
	}
	return v.show("/cases", "링크 전달", handoverPage(t, address, code.Bitmap()))
}

// qrPath draws each dark module as a unit square.
func qrPath(modules [][]bool) string {
	var path strings.Builder
	for y, row := range modules {
		for x, dark := range row {
			if dark {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return path.String()
}

func textLink(v *visit) error {
	_, err := v.Links.SendSMS(v.ctx, v.by, parseID(v.value("link")), workerlink.Text{Key: v.value("key"), Token: v.value("token"), Phone: v.value("recipient_phone")})
	return v.backToTask(err, "문자를 보냈습니다.")
}

func markLinkSent(v *visit) error {
	_, err := v.Links.MarkSent(v.ctx, v.by, parseID(v.value("link")))
	return v.backToTask(err, "전달한 것으로 기록했습니다.")
}

func markResponsesRead(v *visit) error {
	return v.backToTask(v.Links.MarkRead(v.ctx, v.by, v.id("id")), "확인한 것으로 표시했습니다.")
}

func adoptDocuments(v *visit) error {
	_, _, err := v.Links.Adopt(v.ctx, v.by, v.id("id"), parseID(v.value("response")), v.number("version"))
	return v.backToTask(err, "근로자의 서류함에 등록했습니다.")
}
