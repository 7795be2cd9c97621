package intake

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"

	"github.com/munjigi/munjigi/gen/resume"
)

// jsonResumeEntry has the fields of every list of the JSON Resume format.
type jsonResumeEntry struct {
	Name, Company, Organization, Institution, Issuer, Awarder, Publisher, Entity string
	Position, Title, Area, StudyType, Language, Fluency                          string
	StartDate, EndDate, Date, ReleaseDate                                        string
	Summary, Description                                                         string
	Highlights, Courses, Keywords                                                []string
}

type jsonResume struct {
	Basics struct {
		Name, Label, Email, Phone, URL, Summary string
		Location                                struct{ City, Region string }
		Profiles                                []struct{ URL string }
	}
	Work, Volunteer, Education, Awards, Certificates, Publications, Projects, Skills, Languages []jsonResumeEntry
}

// FromJSONResume converts a JSON Resume file into the text of a profile. The
// picture, street address, interests and references are left out. It fails
// where the result would not be a valid profile.
func FromJSONResume(text string) (string, error) {
	if _, err := parseJSON(text); err != nil {
		return "", err
	}
	var source jsonResume
	if err := json.Unmarshal([]byte(text), &source, json.MatchCaseInsensitiveNames(true)); err != nil {
		return "", fmt.Errorf("not a JSON Resume file: %w", err)
	}
	if source.Basics.Name == "" {
		return "", errors.New("not a JSON Resume file: basics.name is missing")
	}
	converted, err := asYAML(source.profile())
	if err != nil {
		return "", err
	}
	if _, err := Profile(converted); err != nil {
		return "", fmt.Errorf("the converted profile is not valid: %w", err)
	}
	return converted, nil
}

func (source jsonResume) profile() resume.Profile {
	basics := source.Basics
	p := resume.Profile{Name: basics.Name, TargetRole: basics.Label,
		Contact: resume.Contact{Email: basics.Email, Phone: basics.Phone, Location: cmp.Or(basics.Location.Region, basics.Location.City)}}
	for _, link := range append([]struct{ URL string }{{basics.URL}}, basics.Profiles...) {
		if link.URL != "" {
			p.Contact.Links = append(p.Contact.Links, link.URL)
		}
	}
	addEvidence := func(kind resume.EvidenceKind, texts ...string) (ids []string) {
		for _, text := range texts {
			if text = strings.Trim(text, ": "); text != "" {
				ids = append(ids, fmt.Sprintf("ev-%02d", len(p.Evidence)+1))
				p.Evidence = append(p.Evidence, resume.Evidence{ID: ids[len(ids)-1], Kind: kind, Text: text})
			}
		}
		return ids
	}
	addEvidence(resume.EvidenceKindEssay, basics.Summary)
	addRecords := func(kind resume.EvidenceKind, entries []jsonResumeEntry) {
		for _, e := range entries {
			r := resume.Record{ID: fmt.Sprintf("%s-%d", kind, len(p.Records)+1), Kind: kind, Detail: e.StudyType,
				Title:        cmp.Or(e.Position, e.Title, e.Area, e.Name),
				Organization: cmp.Or(e.Company, e.Organization, e.Institution, e.Issuer, e.Awarder, e.Publisher, e.Entity),
				Start:        cmp.Or(e.StartDate, e.Date, e.ReleaseDate), End: e.EndDate}
			if r.Title != e.Name {
				r.Organization = cmp.Or(r.Organization, e.Name)
			}
			if r.Title == "" {
				r.Title, r.Organization = r.Organization, ""
			}
			if kind == resume.EvidenceKindExperience { // a job's description is about the employer
				e.Description = ""
			}
			if kind == resume.EvidenceKindExperience && r.Start != "" {
				r.End = cmp.Or(r.End, Ongoing)
			}
			r.EvidenceIDs = addEvidence("", append([]string{e.Summary, e.Description}, append(e.Highlights, strings.Join(append(e.Courses, e.Keywords...), ", "))...)...)
			p.Records = append(p.Records, r)
		}
	}
	addRecords(resume.EvidenceKindExperience, source.Work)
	addRecords(resume.EvidenceKindProject, source.Projects)
	addRecords(resume.EvidenceKindActivity, append(source.Volunteer, source.Publications...))
	addRecords(resume.EvidenceKindEducation, source.Education)
	addRecords(resume.EvidenceKindCertification, source.Certificates)
	addRecords(resume.EvidenceKindAward, source.Awards)
	for _, e := range append(source.Skills, source.Languages...) {
		addEvidence(resume.EvidenceKindSkill, e.Name+e.Language+": "+strings.Join(e.Keywords, ", ")+e.Fluency)
	}
	return p
}

// asYAML writes a value under its JSON names.
func asYAML(value any) (string, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	node, err := parseJSON(string(data))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err = errors.Join(encoder.Encode(node), encoder.Close())
	return text.String(), err
}
