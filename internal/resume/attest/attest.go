// Package attest signs the approval of a resume with Ed25519, in a DSSE
// envelope, and verifies it against a store of trusted keys.
package attest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/munjigi/munjigi/gen/resume"
	"github.com/munjigi/munjigi/internal/resume/harness"
	"github.com/munjigi/munjigi/internal/resume/intake"
)

// PayloadType keeps a signature over anything else from counting as an approval.
const PayloadType = "application/vnd.munjigi.resume-approval.v1+json"

func statement(job harness.Job, result harness.Result, at time.Time) resume.Attestation {
	report := result.Report
	models := []string{report.Backend}
	for _, verdict := range report.Judges[min(1, len(report.Judges)):] {
		models = append(models, verdict.Judge)
	}
	return resume.Attestation{ReportSha256: harness.Fingerprint(report), DraftSha256: harness.Fingerprint(result.Draft),
		ContextSha256: harness.ContextFingerprint(job, report), Policy: report.Policy, Models: models, SignedAt: at.UTC()}
}

// Sign returns the envelope of an approval. It fails as harness.Approve does,
// or if the key is not a private one.
func Sign(ctx context.Context, key Key, job harness.Job, result harness.Result, now time.Time) (*dsse.Envelope, error) {
	if _, err := harness.Approve(ctx, job, result); err != nil {
		return nil, err
	}
	payload, err := json.Marshal(statement(job, result, now))
	if err != nil {
		return nil, err
	}
	signer, err := dsse.NewEnvelopeSigner(key.signer)
	if err != nil {
		return nil, err
	}
	return signer.SignPayload(ctx, PayloadType, payload)
}

// Verify returns the id of the key that approved exactly this report, draft and
// job. Otherwise it fails with harness.ErrNotApproved and the reason.
func Verify(ctx context.Context, trust resume.Trust, envelopeJSON []byte, job harness.Job, result harness.Result) (keyID string, err error) {
	signed, key, err := open(ctx, trust, envelopeJSON)
	actual := statement(job, result, signed.SignedAt)
	switch {
	case err != nil:
	case key.Revoked:
		err = errors.New("the key that signed it is revoked")
	case !key.RetiredAt.IsZero() && !signed.SignedAt.Before(key.RetiredAt):
		err = errors.New("it was signed after its key was retired")
	case signed.DraftSha256 != actual.DraftSha256:
		err = errors.New("the draft is not the one that was signed")
	case signed.Policy != actual.Policy, !slices.Equal(signed.Models, actual.Models):
		err = errors.New("the policy or a model is not the one that was signed")
	case signed.ReportSha256 != actual.ReportSha256:
		err = errors.New("the report is not the one that was signed")
	case signed.ContextSha256 != actual.ContextSha256:
		err = errors.New("the profile, the posting, the job description or the policy is not the one that was signed")
	case job.Form.Digest() != "" && job.Form.Digest() != result.Report.TemplateSha256:
		err = errors.New("the form is not the one that was signed")
	}
	if err != nil {
		return "", fmt.Errorf("%w: %w", harness.ErrNotApproved, err)
	}
	return key.ID, nil
}

// open checks the signature before it reads anything of the payload.
func open(ctx context.Context, trust resume.Trust, envelopeJSON []byte) (signed resume.Attestation, _ resume.TrustedKey, _ error) {
	var envelope dsse.Envelope
	if json.Unmarshal(envelopeJSON, &envelope) != nil || envelope.PayloadType != PayloadType || len(envelope.Signatures) != 1 {
		return signed, resume.TrustedKey{}, errors.New("the attestation is not a DSSE envelope with one signature over a resume's approval")
	}
	for _, trusted := range trust.Keys {
		if trusted.ID != envelope.Signatures[0].KeyID {
			continue
		}
		key, err := keyOf(trusted)
		if err != nil {
			return signed, trusted, err
		}
		verifier, err := dsse.NewEnvelopeVerifier(key.signer)
		if err != nil {
			return signed, trusted, err
		}
		_, payload, err := verifier.VerifyAndDecode(ctx, &envelope)
		if err != nil {
			return signed, trusted, errors.New("the signature does not match")
		}
		signed, err = intake.Decode[resume.Attestation]("attestation", payload)
		return signed, trusted, err
	}
	return signed, resume.TrustedKey{}, errors.New("the key that signed it is not in the trust store")
}
