// Package reading answers an OCR request: it runs the reader for the kind of
// document, and says what a person must review and why.
package reading

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"

	api "github.com/munjigi/munjigi/gen/runtimeapi"
	"github.com/munjigi/munjigi/internal/agent/arc"
	"github.com/munjigi/munjigi/internal/agent/mrz"
	"github.com/munjigi/munjigi/internal/agent/scan"
	"github.com/munjigi/munjigi/internal/gate"
	"github.com/munjigi/munjigi/internal/platform/calendar"
)

// sure is the contract's least confidence for a field that needs no review.
const sure = 0.8

const (
	notMatched = "template_not_matched"
	several    = "multiple_images"
)

// Read answers a request that the gate accepts. A file that cannot be read, or
// not without a missing program, gets a reply that says so, since HR can then
// type the values in. It fails only when ctx ends or a program cannot be run.
func Read(ctx context.Context, request api.OCRRequest, file []byte, today calendar.Date) (*api.OCRResponse, error) {
	r := reply{
		RequestID: request.RequestID, WorkerDocumentID: request.WorkerDocumentID, OCRStatus: api.OCRStatusSucceeded,
		Fields: api.OCRFields{}, FieldConfidences: map[string]float64{}, ReviewReasons: []string{},
	}
	pages, more, err := scan.Pages(ctx, file)
	switch {
	case err != nil:
	case request.DocumentType == api.OCRDocumentTypeARC:
		err = r.readCard(ctx, pages)
	default:
		r.readPassport(pages, request.CountryCode, today)
	}
	var missing *scan.MissingError
	switch {
	case errors.As(err, &missing):
		r.review("missing_program:" + missing.Name)
	case errors.Is(err, scan.ErrTooLarge):
		r.review("too_many_pixels")
	case errors.Is(err, scan.ErrUnreadable):
		r.review("unreadable_file")
	case err != nil:
		return nil, err
	}
	if more {
		r.review(several)
	}
	if r.MatchedTemplateID == nil {
		r.review(notMatched)
	}
	return (*api.OCRResponse)(&r), nil
}

type reply api.OCRResponse

func (r *reply) review(reason string) {
	r.OCRStatus = api.OCRStatusReviewRequired
	if !slices.Contains(r.ReviewReasons, reason) {
		r.ReviewReasons = append(r.ReviewReasons, reason)
	}
}

// set leaves out a field that has no value.
func (r *reply) set(key string, field scan.Field) {
	if field.Value == "" {
		return
	}
	r.Fields[key], r.FieldConfidences[key] = field.Value, math.Floor(field.Confidence*100+1e-9)/100
	if r.FieldConfidences[key] < sure {
		r.review("low_confidence:" + key)
	}
}

func (r *reply) require(key string, field scan.Field) {
	switch {
	case field.Value != "":
		r.set(key, field)
	case gate.IsOCRDate(key):
		r.review("invalid_date:" + key)
	default:
		r.review("missing_required:" + key)
	}
}

func (r *reply) readPassport(pages []*image.Gray, country string, today calendar.Date) {
	var found []mrz.Passport
	for _, page := range pages {
		found = append(found, mrz.Read(page, today)...)
	}
	if len(found) == 0 {
		return
	}
	p := found[0]
	if slices.ContainsFunc(found, func(other mrz.Passport) bool { return other.Lines != p.Lines }) {
		r.review(several)
	}
	if p.Issuer.Value != country {
		if p.Issuer.Confidence >= sure {
			if other, known := gate.PassportTemplate(p.Issuer.Value); known {
				r.MatchedTemplateID = &other
			}
			r.review("unexpected_template")
			return
		}
		r.review("low_confidence:issuing_state")
	}
	template, _ := gate.PassportTemplate(country)
	r.MatchedTemplateID = &template
	for _, check := range p.FailedChecks {
		r.review("check_digit_failed:" + string(check))
	}
	r.require("passport_number", p.Number)
	r.require("surname", p.Surname)
	r.require("given_names", p.GivenNames)
	r.require("date_of_birth", p.Birth)
	r.require("passport_expiry_date", p.Expiry)
	r.set("sex", p.Sex)
	r.set("nationality", p.Nationality)
}

// readCard answers for both sides at once where the pages show both, as the
// front's template may carry the back's fields.
func (r *reply) readCard(ctx context.Context, pages []*image.Gray) error {
	var card arc.Card
	for _, page := range pages {
		side, err := arc.Read(ctx, page)
		if err != nil {
			return err
		}
		card.Add(side)
	}
	switch {
	case card.Front:
		r.MatchedTemplateID, r.DocumentSide = new(gate.ARCFrontTemplate), new(api.DocumentSideFront)
		r.require("alien_registration_number", card.Number)
	case card.Back:
		r.MatchedTemplateID, r.DocumentSide = new(gate.ARCBackTemplate), new(api.DocumentSideBack)
		if card.StayExpiry.Value == "" && card.Address.Value == "" {
			r.review("missing_required:arc_back_field")
		}
	default:
		return nil
	}
	if card.Several {
		r.review(several)
	}
	r.set("visa_type", card.Visa)
	r.set("nationality", card.Nationality)
	r.set("stay_expiration_date", card.StayExpiry)
	r.set("residence_address_1", card.Address)
	return nil
}
