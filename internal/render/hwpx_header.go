package render

import (
	"slices"
	"strings"
)

// The header's border fills. Unlike its other lists, they count from 1.
const (
	noBorder = iota + 1
	ruleBorder
	cellBorder
	labelBorder
)

type paragraphShape struct {
	style Style
	align Align
}

// idOf returns the item's index in the list, to which it is added if new.
func idOf[T comparable](list *[]T, item T) int {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
	return slices.Index(*list, item)
}

var hwpxScripts = []string{"hangul", "latin", "hanja", "japanese", "other", "symbol", "user"}

// header lists what the body refers to by id, in the order that OWPML fixes.
func (w *hwpxWriter) header() (out markup) {
	out.add(`<hh:head %s version="1.4" secCnt="1"><hh:beginNum page="1" footnote="1" endnote="1" pic="1" tbl="1" equation="1"/><hh:refList><hh:fontfaces itemCnt="%d">`, hwpxNamespaces, len(hwpxScripts))
	for _, script := range hwpxScripts { // the one sans-serif that every Hancom Office has
		out.add(`<hh:fontface lang="%s" fontCnt="1"><hh:font id="0" face="함초롬돋움" type="TTF" isEmbedded="0">`+
			`<hh:typeInfo familyType="FCAT_GOTHIC" weight="6" proportion="4" contrast="0" strokeVariation="1" armStyle="1" letterform="1" midline="1" xHeight="1"/></hh:font></hh:fontface>`, strings.ToUpper(script))
	}
	out.add(`</hh:fontfaces><hh:borderFills itemCnt="%d">`, labelBorder)
	for id := noBorder; id <= labelBorder; id++ {
		hwpxBorder(&out, id)
	}
	out.add(`</hh:borderFills><hh:charProperties itemCnt="%d">`, len(w.fonts))
	for id, f := range w.fonts {
		hwpxFont(&out, id, f)
	}
	const marker = `align="LEFT" useInstWidth="0" autoIndent="1" widthAdjust="0" textOffsetType="PERCENT" textOffset="50" numFormat="DIGIT" charPrIDRef="4294967295" checkable="0"`
	out.add(`</hh:charProperties><hh:tabProperties itemCnt="1"><hh:tabPr id="0" autoTabLeft="0" autoTabRight="0"/></hh:tabProperties><hh:numberings itemCnt="1"><hh:numbering id="1" start="0">`)
	for level := 1; level <= 7; level++ { // headings are outline levels that print no number
		out.add(`<hh:paraHead start="1" level="%d" %s/>`, level, strings.Replace(marker, `textOffset="50"`, `textOffset="0"`, 1))
	}
	out.add(`</hh:numbering></hh:numberings><hh:bullets itemCnt="1"><hh:bullet id="1" char="•" useImage="0"><hh:paraHead level="0" %s/></hh:bullet></hh:bullets><hh:paraProperties itemCnt="%d">`, marker, len(w.shapes))
	for id, shape := range w.shapes {
		hwpxShape(&out, id, shape)
	}
	out.add(`</hh:paraProperties><hh:styles itemCnt="%d">`, len(looks))
	for id, l := range looks {
		out.add(`<hh:style id="%d" type="PARA" name="%s" engName="%s" paraPrIDRef="%[1]d" charPrIDRef="%[4]d" nextStyleIDRef="%[1]d" langID="1042" lockForm="0"/>`,
			id, l.koreanName, l.name, idOf(&w.fonts, l.font(Span{})))
	}
	out.add(`</hh:styles></hh:refList><hh:compatibleDocument targetProgram="HWP201X"><hh:layoutCompatibility/></hh:compatibleDocument>` +
		`<hh:docOption><hh:linkinfo path="" pageInherit="0" footnoteInherit="0"/></hh:docOption></hh:head>`)
	return out
}

func hwpxBorder(out *markup, id int) {
	out.add(`<hh:borderFill id="%d" threeD="0" shadow="0" centerLine="NONE" breakCellSeparateLine="0"><hh:slash type="NONE" Crooked="0" isCounter="0"/><hh:backSlash type="NONE" Crooked="0" isCounter="0"/>`, id)
	for _, side := range []string{"left", "right", "top", "bottom"} {
		line, color := "NONE", gridColor
		if id >= cellBorder {
			line = "SOLID"
		} else if id == ruleBorder && side == "bottom" {
			line, color = "SOLID", ruleColor
		}
		out.add(`<hh:%sBorder type="%s" width="0.15 mm" color="#%s"/>`, side, line, hexColor(color))
	}
	out.add(`<hh:diagonal type="SOLID" width="0.1 mm" color="#000000"/>%s</hh:borderFill>`,
		when(id == labelBorder, `<hc:fillBrush><hc:winBrush faceColor="#`+hexColor(labelFill)+`" hatchColor="#999999" alpha="0"/></hc:fillBrush>`))
}

func hwpxFont(out *markup, id int, f font) {
	out.add(`<hh:charPr id="%d" height="%d" textColor="#%s" shadeColor="none" useFontSpace="0" useKerning="0" symMark="NONE" borderFillIDRef="%d">`, id, hwpUnits(f.size), hexColor(f.color), noBorder)
	for _, property := range [][2]string{{"fontRef", "0"}, {"ratio", "100"}, {"spacing", "0"}, {"relSz", "100"}, {"offset", "0"}} {
		value := `="` + property[1] + `" `
		out.add(`<hh:%s %s%s/>`, property[0], strings.Join(hwpxScripts, value), value)
	}
	out.add(`%s<hh:underline type="NONE" shape="SOLID" color="#000000"/><hh:strikeout shape="NONE" color="#000000"/><hh:outline type="NONE"/><hh:shadow type="NONE" color="#B2B2B2" offsetX="10" offsetY="10"/></hh:charPr>`, when(f.bold, "<hh:bold/>"))
}

func hwpxShape(out *markup, id int, shape paragraphShape) {
	l, heading := looks[shape.style], "NONE"
	if l.level > 0 {
		heading = "OUTLINE"
	} else if shape.style == Bullet {
		heading = "BULLET"
	}
	// Despite its name, breakNonLatinWord="BREAK_WORD" breaks Korean between
	// words; KEEP_WORD breaks it anywhere.
	out.add(`<hh:paraPr id="%d" tabPrIDRef="0" condense="0" fontLineHeight="0" snapToGrid="1" suppressLineNumbers="0" checked="0"><hh:align horizontal="%s" vertical="BASELINE"/><hh:heading type="%s" idRef="%d" level="%d"/>`+
		`<hh:breakSetting breakLatinWord="KEEP_WORD" breakNonLatinWord="BREAK_WORD" widowOrphan="1" keepWithNext="%d" keepLines="0" pageBreakBefore="0" lineWrap="BREAK"/><hh:autoSpacing eAsianEng="0" eAsianNum="0"/>`,
		id, [...]string{Left: "LEFT", Center: "CENTER", Right: "RIGHT"}[shape.align], heading, bit(shape.style == Bullet), max(0, l.level-1), bit(l.level > 0))
	// Older readers take the default branch, whose lengths are doubled.
	spacing := func(scale float64) (m markup) {
		m.add(`<hh:margin><hc:intent value="0" unit="HWPUNIT"/><hc:left value="%d" unit="HWPUNIT"/><hc:right value="0" unit="HWPUNIT"/><hc:prev value="%d" unit="HWPUNIT"/><hc:next value="%d" unit="HWPUNIT"/></hh:margin>`+
			`<hh:lineSpacing type="PERCENT" value="%.0f" unit="HWPUNIT"/>`, hwpUnits(scale*min(l.indent, bulletInset)), hwpUnits(scale*l.before), hwpUnits(scale*l.after), 100*l.leading)
		return m
	}
	out.add(`<hp:switch><hp:case hp:required-namespace="http://www.hancom.co.kr/hwpml/2016/HwpUnitChar">%s</hp:case><hp:default>%s</hp:default></hp:switch>`+
		`<hh:border borderFillIDRef="%d" offsetLeft="0" offsetRight="0" offsetTop="0" offsetBottom="%d" connect="0" ignoreMargin="0"/></hh:paraPr>`,
		spacing(1), spacing(2), noBorder+bit(l.ruled), bit(l.ruled)*hwpUnits(ruleGap))
}
