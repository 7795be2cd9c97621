package worker

import (
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// What offices and passports write besides the standard Korean and English names.
var countryAliases = map[string]string{
	"BD": "방글라 방글라데쉬 Bangladeshi",
	"CN": "중화인민공화국 中国 中國 한국계중국인 중국동포 조선족 PRC Chinese",
	"ID": "인니 Indonesian",
	"KG": "키르기즈스탄 키르기스 키르기즈 키르키즈스탄 키르키스스탄 키르키즈 키르기즈공화국 키르기스공화국 Kyrgyz KyrgyzRepublic Kirghizstan",
	"KH": "캄보디아왕국 Cambodian",
	"KR": "한국 남한 Korea RepublicOfKorea",
	"KZ": "카자흐",
	"LA": "Lao LaoPDR Laotian LaoPeoplesDemocraticRepublic",
	"LK": "SriLankan",
	"MM": "미얀마 버마 Myanmar Burma Burmese",
	"MN": "몽고 몽골리아 Mongolian",
	"NP": "Nepali Nepalese",
	"PH": "Philippine Filipino ThePhilippines",
	"PK": "Pakistani",
	"RU": "러시아연방 RussianFederation",
	"TH": "타이 타일랜드 Thai",
	"TJ": "타지크 타지크스탄 Tajik",
	"TL": "티모르레스테 티모르 EastTimor TimorLeste Timorese",
	"TR": "튀르키예 Türkiye Turkiye",
	"UZ": "우즈벡 우즈베크 우즈벡키스탄 우즈백 Uzbek",
	"VN": "월남 ViệtNam Vietnamese",
}

// countries maps the NameKey of every code and name to the alpha-2 code.
var countries = sync.OnceValue(func() map[string]string {
	codes := map[string]string{}
	korean, english := display.Korean.Regions(), display.English.Regions()
	for i := range 26 * 26 {
		code := string([]byte{'A' + byte(i/26), 'A' + byte(i%26)})
		region, err := language.ParseRegion(code)
		if err != nil || !region.IsCountry() || region.Canonicalize() != region || region.ISO3() == "ZZZ" || english.Name(region) == "" {
			continue
		}
		for _, name := range append(strings.Fields(countryAliases[code]), code, region.ISO3(), korean.Name(region), english.Name(region)) {
			codes[NameKey(name)] = code
		}
	}
	delete(codes, "")
	return codes
})

// Country returns the ISO 3166 alpha-2 code for a code or a Korean or English
// name, or for several that agree, as in "베트남(VN)".
func Country(text string) (code string, known bool) {
	if text == "" {
		return "", false
	}
	// "N/A" is no nationality, though NA is Namibia.
	if code, known = countries()[NameKey(text)]; known && !strings.Contains(text, "/") {
		return code, true
	}
	code = ""
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("()[]/, ", r) }) {
		next, known := countries()[NameKey(part)]
		if known && code != "" && next != code || !known && code == "" {
			return "", false
		}
		if known {
			code = next
		}
	}
	return code, code != ""
}

// CountryName is the Korean name for an alpha-2 code, or empty.
func CountryName(code string) string {
	region, err := language.ParseRegion(code)
	if err != nil {
		return ""
	}
	return display.Korean.Regions().Name(region)
}
