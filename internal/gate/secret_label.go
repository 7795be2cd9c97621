package gate

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// englishLabels end a word that names a credential, as in db_password.
var englishLabels = []string{"password", "passwd", "passphrase", "passcode", "pwd", "secret", "token", "credential", "credentials"}

// koreanLabels are also listed decomposed, as a Mac may write them.
var koreanLabels = func() []string {
	labels := []string{"비밀번호", "비밀 번호", "패스워드", "암호", "토큰", "시크릿", "인증키", "비밀키", "API 키", "api 키", "API키", "api키", offDuty}
	for _, label := range labels {
		labels = append(labels, norm.NFD.String(label))
	}
	return labels
}()

// offDuty is short for password, and also means a day off.
const offDuty = "비번"

func isLabel(key string) bool {
	return isEnglishLabel(key) || key != offDuty && slices.Contains(koreanLabels, key)
}

func isEnglishLabel(word string) bool {
	if hasSuffixFold(word, "key") {
		return isKindOfKey(strings.TrimRight(word[:len(word)-len("key")], "_- "))
	}
	return strings.EqualFold(word, "pw") || slices.ContainsFunc(englishLabels, func(label string) bool { return hasSuffixFold(word, label) })
}

// isKindOfKey tells api_key from slotKey.
func isKindOfKey(word string) bool {
	return slices.ContainsFunc([]string{"api", "secret", "access", "private", "service"}, func(kind string) bool { return hasSuffixFold(word, kind) })
}

// hasSuffixFold takes a suffix of lower-case ASCII letters.
func hasSuffixFold(word, suffix string) bool {
	return len(word) >= len(suffix) && word[len(word)-1]|0x20 == suffix[len(suffix)-1] &&
		strings.EqualFold(word[len(word)-len(suffix):], suffix)
}

func findsKoreanLabel(text string) bool {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return false
	}
	for _, label := range koreanLabels {
		for _, rest, found := strings.Cut(text, label); found; _, rest, found = strings.Cut(rest, label) {
			if followsLabel(rest, label == offDuty) {
				return true
			}
		}
	}
	return false
}

// followsLabel reports whether text, which comes after a label, gives the
// label a value. After ":" or "=" anything does, unless the label is ambiguous.
// In a sentence the value must look like a password, so that
// "비밀번호 재설정 안내해줘" passes.
func followsLabel(text string, ambiguous bool) bool {
	const padding = " \t\r\n\"'`\\"
	text = strings.TrimLeft(text[:min(len(text), 96)], padding+"])")
	if !norm.NFC.IsNormalString(text[:min(len(text), 12)]) {
		text = norm.NFC.String(text[:min(len(text), 32)])
	}
	stated := false // "the password is", so that letters alone count
	for _, particle := range []string{"는", "은", "가", "이", "를", "을", "도", "is "} {
		if rest, ok := strings.CutPrefix(text, particle); ok {
			text, stated = strings.TrimLeft(rest, padding), particle == "는" || particle == "은"
			break
		}
	}
	if text != "" && (text[0] == ':' || text[0] == '=') {
		if text = strings.TrimLeft(text[1:], padding+"*"); !ambiguous {
			return text != "" && text[0] != ',' && text[0] != '}'
		}
		stated = true
	}
	value := leadingValue(text)
	isDateOrPhone := strings.Trim(value, "0123456789-./:~") == "" && strings.ContainsAny(value, "-./:~") ||
		strings.HasPrefix(text[len(value):], "년")
	return len(value) >= 4 && strings.Trim(value, "*") != "" && !isDateOrPhone &&
		(strings.ContainsAny(value, "0123456789!@#$%^&*") || stated && len(value) >= 6)
}
