package contract

import (
	"encoding/xml"
	"fmt"
	"strings"
)

// remark is one line about a file.
type remark struct {
	at          Position
	title, text string
}

func (f CheckedFile) remarks() []remark {
	if f.Malformed != nil {
		return []remark{{f.Malformed.Position, "malformed", f.Malformed.Reason}}
	}
	var remarks []remark
	switch {
	case !f.Passed && f.Expect != "":
		remarks = append(remarks, remark{f.expectAt, "wrong verdict", fmt.Sprintf("expected %s, got %s", f.Expect, f.Verdict)})
	case !f.Passed && f.Violations == nil:
		remarks = append(remarks, remark{f.expectAt, f.Verdict, "its catalog_version is not one that the server has loaded"})
	}
	for _, v := range f.Violations {
		remarks = append(remarks, remark{v.Position, string(v.Code), fmt.Sprintf("%s: %s", v.Violation, v.Reason)})
	}
	return remarks
}

func (f CheckedFile) lines() string {
	var out strings.Builder
	for _, r := range f.remarks() {
		fmt.Fprintf(&out, "%s:%s: %s: %s\n", f.File, r.at, r.title, r.text)
	}
	return out.String()
}

func (r *CheckReport) summary() string {
	return fmt.Sprintf("%d passed, %d failed, %d malformed\n", r.Passed, r.Failed, r.Malformed)
}

// Text has a line for each violation, as a compiler writes them. The violations
// that files expect are left out, unless all is set or there is one file.
func (r *CheckReport) Text(all bool) string {
	var out strings.Builder
	for _, f := range r.Files {
		if !f.Passed || all || len(r.Files) == 1 {
			out.WriteString(f.lines())
		}
	}
	return out.String() + r.summary()
}

// GitHub is an error annotation of GitHub Actions for each line of a failed file.
func (r *CheckReport) GitHub() string {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out strings.Builder
	for _, f := range r.Files {
		if f.Passed {
			continue
		}
		for _, remark := range f.remarks() {
			fmt.Fprintf(&out, "::error file=%s,line=%d,col=%d,title=%s::%s\n",
				property.Replace(f.File), remark.at.Line, remark.at.Column, property.Replace(remark.title), message.Replace(remark.text))
		}
	}
	return out.String() + r.summary()
}

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit is a test suite with a case for each file.
func (r *CheckReport) JUnit() string {
	suite := junitSuite{Name: "munjigi contract check", Tests: len(r.Files), Failures: r.Failed, Errors: r.Malformed}
	for _, f := range r.Files {
		c := junitCase{Name: f.File, Class: "contract"}
		if f.Malformed != nil {
			c.Error = &junitProblem{f.Malformed.Reason, f.lines()}
		} else if !f.Passed {
			c.Failure = &junitProblem{f.Verdict, f.lines()}
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, _ := xml.MarshalIndent(suite, "", "  ") // strings and numbers always marshal
	return xml.Header + string(text) + "\n"
}
