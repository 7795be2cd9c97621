package privacy

import (
	"slices"
	"strings"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/korean"
)

// A Guard holds what one resume must not reveal.
type Guard struct {
	Policy resume.Policy
	// Posted holds the attributes that the posting bars. A posting can add to
	// a policy, and can lift nothing.
	Posted []resume.Attribute
	// Permitted holds the attributes for which there is both active consent
	// and a recorded request of the employer.
	Permitted []resume.Attribute
}

// AlwaysBarred reports whether no policy, consent or posting admits a.
func AlwaysBarred(a resume.Attribute) bool {
	return a == resume.AttributeRrn || a == resume.AttributeAccount || a == resume.AttributeHealth
}

// Code returns the code of the finding for a leak, or "" if it is allowed.
func (g Guard) Code(leak Leak) string {
	name := strings.ToUpper(string(leak.Attribute))
	switch {
	case AlwaysBarred(leak.Attribute), leak.Attribute == resume.AttributeContact:
		return "PRIVACY." + name
	case g.Policy == resume.PolicyPublicBlind, slices.Contains(g.Posted, leak.Attribute):
		return "BLIND." + name
	case leak.Hint, leak.Attribute == resume.AttributeSchool,
		g.Policy == resume.PolicyEmployerForm && slices.Contains(g.Permitted, leak.Attribute):
		return ""
	}
	return "PRIVACY." + name
}

// Barred returns the leaks of text that g does not allow.
func (g Guard) Barred(text string) []Leak {
	return slices.DeleteFunc(Find(text), func(l Leak) bool { return g.Code(l) == "" })
}

// Consented reports whether item has active consent on the given day.
func Consented(item resume.SensitiveItem, today korean.Date) bool {
	until, limited := korean.ParseDate(item.ConsentUntil)
	return item.Consent && (!limited || !until.Before(today))
}

var labels = map[resume.Attribute]string{
	resume.AttributeSchool: "학교명", resume.AttributeHometown: "출신 지역", resume.AttributeFamily: "가족·혼인 관계",
	resume.AttributeAge: "나이", resume.AttributeGender: "성별", resume.AttributeAppearance: "외모·신체 정보",
	resume.AttributeReligion: "종교", resume.AttributeRrn: "주민·외국인등록번호", resume.AttributeAccount: "계좌·카드 번호",
	resume.AttributeHealth: "건강 정보", resume.AttributeContact: "연락처·상세 주소",
}

// Label names an attribute in Korean.
func Label(a resume.Attribute) string { return labels[a] }
